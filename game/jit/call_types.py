"""Works out the type of each kind of call once.

numba would try every overload of `*` again at every multiplication, in each pass of its type
inference, and would compile a helper once for kernels and once more for other helpers.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

import numba

types: Any = numba.core.types  # Its stubs leave much out.
_resolve = types.Function.get_call_type
_signatures: dict[object, Any] = {}


@contextlib.contextmanager
def remembering_call_types() -> Iterator[None]:
    """Only while a kernel compiles, under numba's lock: a program's own numba is left alone."""
    types.Function.get_call_type = _remembered
    try:
        yield
    finally:
        types.Function.get_call_type = _resolve


def _remembered(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
    if keywords:
        return _resolve(function, context, arguments, keywords)
    is_helper = (getattr(function.typing_key, "__module__", None) or "").startswith("game.")
    key = (function, *(map(types.unliteral, arguments) if is_helper else arguments))
    if (signature := _signatures.get(key)) is None:
        signature = _resolve(function, context, arguments, keywords)
        if signature and _is_plain(signature.return_type):
            _signatures[key] = signature
    return signature


def _is_plain(kind: Any) -> bool:
    """Whether it holds no array: a kernel counts references to those, and a helper does not."""
    if isinstance(kind, types.BaseTuple):
        return all(map(_is_plain, kind))
    return isinstance(kind, types.Number | types.Boolean | types.NoneType)
