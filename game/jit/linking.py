"""Links a kernel with its helpers once, at the end.

numba would link, optimise and emit each helper together with all that it calls, so that a deep
kernel is compiled many times over. The machine code does the same arithmetic either way.
"""

from collections.abc import Iterator
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Holds one helper alone. The JIT engine resolves its calls by name."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.callees: list[_HelperLibrary] = []

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, _HelperLibrary):
            self.callees.append(library)
        else:
            super().add_linking_library(library)

    def _optimize_functions(self, module: Any) -> None:
        """The passes over the whole module do this again."""
        module.data_layout = self._codegen._data_layout

    def _verify_declare_only_symbols(self) -> None:
        """Its callees are only declared."""


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        # A function is linked only if something calls it by then, so callers go first.
        direct: list[Any] = self._linking_libraries  # type: ignore[has-type]
        self._linking_libraries = [*_callees_first(direct, set())][::-1]
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Else the engine would call the helpers that it has already, with nothing inlined."""
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and function.name.startswith("_ZN4game"):
                function.linkage = "internal"
        super()._optimize_final_module()


def _callees_first(libraries: list[Any], seen: set[Any]) -> Iterator[Any]:
    for library in libraries:
        if library not in seen:
            seen.add(library)
            yield from _callees_first(getattr(library, "callees", []), seen)
            yield library


class KernelCompiler(Compiler):  # type: ignore[misc]
    library_class: type = _KernelLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class HelperCompiler(KernelCompiler):
    library_class = _HelperLibrary
