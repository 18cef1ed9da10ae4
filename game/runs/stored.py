"""What replays, records and saves share: reading with a reason for every refusal, and writing."""

import contextlib
import json
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.errors import UserError
from game.files import jsonc, storage
from game.runs.identity import whole_numbers

MAX_BYTES = 16_000_000
_NESTING = (dict, list)

Fault = Literal[
    "unreadable", "truncated", "damaged", "newer", "limit",
    "level", "inputs", "physics", "checkpoint", "result", "notes", "marathon",
]  # fmt: skip

Real = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Amount = Annotated[Real, Field(ge=0, le=1e300)]
Count = Annotated[int, Field(strict=True, ge=0, lt=1 << 63)]
Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, Field(max_length=1000)]


class Stored(BaseModel):
    """A file's model, or a part of one."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


S = TypeVar("S", bound=Stored)


class Refused(UserError):
    """A file that cannot be used. `fault` is the kind of reason."""

    def __init__(self, fault: Fault, reason: str, file: Path | None = None) -> None:
        super().__init__(f"{jsonc.printable(str(file))}: {reason}" if file else reason)
        self.fault, self.reason = fault, reason

    @property
    def damaged(self) -> bool:
        """False for a file that may be sound: one that is locked, say, or of a later release."""
        return self.fault not in ("unreadable", "newer", "limit", "physics")


def read_stored(path: Path, model: type[S], kind: str, newest: int) -> S:
    """A file of that kind, in a format no later than `newest`. Raises Refused."""
    try:
        return _validated(_parsed(_text(path, kind), kind), model, kind, newest)
    except Refused as refusal:
        raise Refused(refusal.fault, refusal.reason, path) from None


def set_aside(path: Path, refusal: Refused) -> str:
    """Move a damaged file out of the way, and say so in a sentence or two."""
    try:
        kept = f"It is kept as {storage.set_aside(path).name}."
    except OSError as error:
        kept = f"It could not be set aside: {error.strerror}."
    return jsonc.printable(f"{path.name}: {refusal.reason} {kept}")


def _text(path: Path, kind: str) -> str:
    try:
        return jsonc.read_text(path, MAX_BYTES)
    except jsonc.ReadError as error:
        if not isinstance(error, jsonc.Unreadable):
            raise Refused("damaged", f"This is damaged, or not a {kind}: it is not text.") from None
        raise Refused("unreadable", error.reason) from None


def _parsed(text: str, kind: str) -> Any:
    try:
        # The standard parser is a hundred times as fast. Ours reads what it leaves.
        if _shallow(data := json.loads(text, object_pairs_hook=_unique), jsonc.MAX_DEPTH + 4):
            return data
    except (ValueError, RecursionError):
        pass
    try:
        document = jsonc.parse(text)
        for _, offset, reason in document.faults:
            raise document.error(offset, reason)
    except jsonc.ReadError as error:
        if _cut_short(text):
            reason = f"The {kind} is truncated: it ends on line {text.count(chr(10)) + 1}"
            raise Refused("truncated", f"{reason}, before its last }}. Copy it again.") from None
        place = f"line {error.line}, column {error.column}"
        reason = f"This is damaged, or not a {kind}. At {place}: {error.reason}"
        raise Refused("damaged", reason) from None
    return document.value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("a key is there twice")
    return members


def _shallow(data: Any, depth: int) -> bool:
    """Whether its objects and arrays are nested no deeper than `depth`."""
    level = [data] if type(data) in _NESTING else []
    for _ in range(depth):
        inner = (one.values() if type(one) is dict else one for one in level)
        level = [item for items in inner for item in items if type(item) in _NESTING]
        if not level:
            break
    return not level


def _cut_short(text: str) -> bool:
    """Whether the text is sound JSON as far as it goes."""
    text = text.rstrip()
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        rest = text[error.pos :]
        in_a_token = len(rest) < 6 and not any(mark in rest for mark in ",]}")
        return text[:1] in "{" and (in_a_token or error.msg.startswith("Unterminated"))
    except (ValueError, RecursionError):
        pass
    return False


def _validated(data: Any, model: type[S], kind: str, newest: int) -> S:
    if not isinstance(data, dict) or data.get("kind") != kind:
        raise Refused("damaged", f'This is not a {kind}: it has no "kind": "{kind}" at its top.')
    version = whole_numbers(data.get("format"))
    if type(version) is int and version > newest:
        reason = f"The {kind} is in a newer format, {version}; this release reads up to {newest}."
        raise Refused("newer", f"{reason} Update Twoburn.")
    with contextlib.suppress(ValidationError):
        return model.model_validate(data)
    try:
        return model.model_validate(whole_numbers(data))  # Some tools write 1.0 for 1.
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        steps = (f"[{s}]" if isinstance(s, int) else f".{s[:60]}" for s in first["loc"])
        place = jsonc.printable("".join(steps).removeprefix("."))
        raise Refused("damaged", f"The {kind} is damaged at {place}: {first['msg']}.") from None
