"""The player's settings, and the file that keeps them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from game.app.input.keyboard import SCANCODES
from game.files import jsonc, paths, storage
from game.files.storage import locked

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Settings:
    full_screen: bool = False
    interface_scale: float = 1.0
    render_scale: float = 0.0  # 0 is automatic
    frame_cap: int = 1000  # The display's rate is a cap too.
    reduced_motion: bool = False
    colour_blind: bool = False
    altitudes: bool = True
    engine_volume: float = 0.7
    tone_volume: float = 0.5
    effects_volume: float = 0.7
    music_volume: float = 0.4
    rotate_and_thrust: bool = False
    ease_engine: bool = True
    slow_warp: bool = True
    prompts: bool = True
    livesplit: bool = False
    key_display: bool = False
    runner: str = ""  # the name on this player's replays
    board_folder: str = ""
    ship_colour: str = ""
    trail_colour: str = ""
    # The scancode of each action that is not on its default key.
    keys: Mapping[str, int] = field(default_factory=dict)
    # What another release wrote and this one does not know. It is written back as it was.
    unknown: Mapping[str, Any] = field(default_factory=dict)


_RANGES = {"interface_scale": (0.5, 2), "render_scale": (0, 1), "frame_cap": (10, 1000)}
_VOLUME_RANGE = (0, 1)


def file() -> Path:
    return paths.saves() / "settings.json"


class _LeftAlone(OSError):
    """The file may be sound, but this release cannot read it now."""


def load() -> tuple[Settings, str]:
    """The stored settings and, if their file could not be read, what to tell the player.

    A damaged file is set aside, and every setting in it that is still good is kept.
    """
    try:
        return _load()
    except _LeftAlone as error:
        return Settings(), f"The settings are at their defaults for now. {error.strerror}."


def _load() -> tuple[Settings, str]:
    if not _exists():
        return Settings(), ""
    try:
        settings, faults = _understand(jsonc.load(file()))
    except jsonc.Unreadable as error:
        raise _LeftAlone(0, f"{file().name}: {error.reason.rstrip('.')}") from None
    except jsonc.ReadError as error:
        settings, faults = _salvaged(), [f"Line {error.line}: {error.reason}"]
    if not faults:
        return settings, ""
    try:
        kept = f"It is kept as {storage.set_aside(file()).name}."
        save(settings)
    except OSError as error:
        kept = f"It could not be replaced: {error.strerror}."
    return settings, f"The settings file could not be read in full. {faults[0]} {kept}"


def _salvaged() -> Settings:
    """What is good in a file that is not JSON, once each value that cannot be read is blanked."""
    with suppress(jsonc.ReadError):
        lines = jsonc.read_text(file()).split("\n")
        for _ in fields(Settings):
            try:
                return _understand(jsonc.parse("\n".join(lines)).value)[0]
            except jsonc.ReadError as error:
                line, at = lines[error.line - 1], error.column - 1
                lines[error.line - 1] = line[:at] + re.sub(r"^[^,}]*", "null", line[at:])
    return Settings()


def is_first_launch() -> bool:
    return not _exists()


def save(settings: Settings) -> None:
    values = asdict(settings)
    unknown = values.pop("unknown")
    document = {"format": FORMAT, **values, **unknown}
    storage.write_whole(file(), json.dumps(document, indent=2).encode() + b"\n")


def update(changes: Mapping[str, Any]) -> str:
    """Store only these, so that another copy of the game keeps its own. Complains as `load`.

    Raises OSError.
    """
    with locked(file().with_name(".lock")):
        stored, complaint = _load()
        save(replace(stored, **changes))
    return complaint


def _exists() -> bool:
    try:
        return file().exists()
    except OSError:
        return False


def _understand(document: Any) -> tuple[Settings, list[str]]:
    if not isinstance(document, dict):
        return Settings(), ["It should hold an object: { ... }."]
    if (found := _tidied(document.pop("format", FORMAT))) != FORMAT:
        if type(found) is int and found > FORMAT:
            raise _LeftAlone(0, f"{file().name} is of a later release, and is left as it is")
        return Settings(), [f"Its format is {jsonc.quoted(found)}; this release reads {FORMAT}."]
    defaults = asdict(Settings())
    del defaults["unknown"]
    values, faults = {}, []
    for name, default in defaults.items():
        value = document.pop(name, default)
        value = value if isinstance(default, str) else _tidied(value)
        if wanted := _wanted_instead(name, value, default):
            faults.append(f'"{name}" should be {wanted}, not {jsonc.quoted(value)}.')
        else:
            values[name] = value
    return Settings(**values, unknown=document), faults


def _tidied(value: Any) -> Any:
    """Some tools quote numbers, or write 12 as 12.0."""
    if isinstance(value, dict):
        return {name: _tidied(member) for name, member in value.items()}
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value):
        value = float(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _wanted_instead(name: str, value: Any, default: object) -> str:
    """What the value should have been, or nothing if it is good."""
    if isinstance(default, bool):
        return "" if isinstance(value, bool) else "true or false"
    if isinstance(default, str):
        return "" if isinstance(value, str) else "text in quotes"
    if isinstance(default, dict):
        good = isinstance(value, dict) and all(
            type(code) is int and code in SCANCODES for code in value.values()
        )
        return "" if good else "scancodes from 1 to 511, by action"
    low, high = _RANGES.get(name, _VOLUME_RANGE)
    good = type(value) in (int, float) and low <= value <= high
    return "" if good else f"a number from {low} to {high}"
