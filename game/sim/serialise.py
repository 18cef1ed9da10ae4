"""Turns dataclasses into JSON data, and back again by their type annotations."""

import dataclasses
import enum
import functools
import math
import types
import typing
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

_TYPE = "$type"
_NOT_FINITE = ("inf", "-inf", "nan")


def to_plain(value: Any) -> Any:
    """Dataclasses become objects that name their type, and a dict a list of pairs."""
    if isinstance(value, np.ndarray | np.generic):
        return to_plain(value.tolist())
    if isinstance(value, enum.Enum):
        return to_plain(value.value)
    if isinstance(value, float):
        return value if math.isfinite(value) else repr(value)
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, dict):
        return to_plain(list(value.items()))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = {f.name: to_plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
        return {_TYPE: type(value).__name__, **fields}
    raise ValueError(f"a {type(value).__name__} cannot be saved: make it a dataclass of plain data")


def from_plain(data: Any, kind: Any, known: Mapping[str, type], place: str) -> Any:
    """The value of type `kind` that `data` stands for. Raises ValueError, naming the `place`."""
    origin, parts = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return _one_of(data, parts, known, place)
    if isinstance(data, dict):
        return _dataclass(data, origin, known, place)
    if isinstance(data, list):
        return _collection(data, origin, parts, known, place)
    if kind is float and (data in _NOT_FINITE or type(data) is float):
        return float(data)
    if kind is float and type(data) is int and abs(data) < 1 << 1000:
        return float(data)
    if kind is int and type(data) is float and data.is_integer():
        return int(data)
    if isinstance(kind, enum.EnumType):
        return kind(data)
    if kind is Any or type(data) is kind or (origin is Literal and data in parts):
        return data
    raise ValueError(f"{place} cannot be {repr(data)[:40]}")


def _one_of(data: Any, kinds: tuple[Any, ...], known: Mapping[str, type], place: str) -> Any:
    errors = []
    for kind in kinds:
        try:
            return from_plain(data, kind, known, place)
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def _dataclass(data: dict[str, Any], base: Any, known: Mapping[str, type], place: str) -> Any:
    name = str(data.get(_TYPE))
    own = dataclasses.is_dataclass(base) and getattr(base, "__name__", "") == name
    kind: Any = base if own else known.get(name)
    if kind is None:
        raise ValueError(f"{place} is a {name[:40]}, which is not known: pass its class in `types`")
    if base is not Any and not (isinstance(base, type) and issubclass(kind, base)):
        raise ValueError(f"{place} cannot be a {name}")
    hints, values = _hints(kind), {}
    for key in data.keys() - {_TYPE}:
        if key not in hints:
            raise ValueError(f"{place} cannot have {repr(key)[:40]}")
        values[key] = from_plain(data[key], hints[key], known, f"{place}.{key}")
    later = {f.name for f in dataclasses.fields(kind) if not f.init}
    try:
        made = kind(**{key: value for key, value in values.items() if key not in later})
    except TypeError:
        raise ValueError(f"{place} lacks a field that a {name} needs") from None
    for key in later & values.keys():
        object.__setattr__(made, key, values[key])
    return made


def _collection(
    data: list[Any], origin: Any, parts: tuple[Any, ...], known: Mapping[str, type], place: str
) -> Any:
    if origin is np.ndarray:
        return np.array(from_plain(data, list[Any], known, place))
    if origin is dict:
        pair = types.GenericAlias(tuple, parts or (Any, Any))
        return dict(_collection(data, list, (pair,), known, place))
    named = hasattr(origin, "_fields")
    if not named and origin not in (tuple, list, Any):
        raise ValueError(f"{place} cannot be a list")
    if named:
        parts = tuple(_hints(origin).values())
    elif origin is not tuple or not parts or parts[-1] is Ellipsis:
        parts = (parts[:1] or (Any,)) * len(data)
    if len(parts) != len(data):
        raise ValueError(f"{place} needs {len(parts)} items, not {len(data)}")
    items = [from_plain(item, parts[at], known, f"{place}[{at}]") for at, item in enumerate(data)]
    return origin(*items) if named else tuple(items) if origin is tuple else items


_hints = functools.cache(typing.get_type_hints)
