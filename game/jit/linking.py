"""Links a kernel with its helpers once, at the end.

numba would link, optimise and emit each helper together with all that it calls, so that a deep
kernel is compiled many times over. The machine code does the same arithmetic either way.
"""

from collections.abc import Iterator
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from game.jit.call_types import remembering_call_types


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """The kernel's passes over its whole module do that."""
        module.data_layout = self._codegen._data_layout


class _HelperLibrary(_Library):
    """Holds one helper alone, as LLVM code. Only the kernels that call it become machine code."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.callees: list[Any] = []

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> "_HelperLibrary":
        """numba asks it only to `set_env`, which needs machine code."""
        return self

    def set_env(self, name: str, environment: object) -> None:
        """A helper touches no Python object."""


class _KernelLibrary(_Library):
    def finalize(self) -> None:
        # A function is linked only if something calls it by then, so callers go first.
        direct: list[Any] = self._linking_libraries  # type: ignore[has-type]
        self._linking_libraries = [*_callees_first(direct, set())][::-1]
        super().finalize()

    def _optimize_final_module(self) -> None:
        """A helper that is internal is dropped once it has been inlined."""
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and function.name.startswith("_ZN"):
                function.linkage = "internal"
        super()._optimize_final_module()


def _callees_first(libraries: list[Any], seen: set[Any]) -> Iterator[Any]:
    for library in libraries:
        if library not in seen:
            seen.add(library)
            yield from _callees_first(getattr(library, "callees", []), seen)
            yield library


class HelperCompiler(Compiler):  # type: ignore[misc]
    library_class: type = _HelperLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class KernelCompiler(HelperCompiler):
    library_class = _KernelLibrary

    def compile_extra(self, function: Any) -> Any:
        with remembering_call_types():
            return super().compile_extra(function)
