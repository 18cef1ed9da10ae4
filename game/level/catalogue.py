"""The levels there are to play: the packs, the systems and the player's own."""

import functools
from dataclasses import dataclass
from pathlib import Path

from game.errors import UserError
from game.files import jsonc, paths, storage
from game.level.files import SUFFIXES, bundled_systems, json_files
from game.level.level import Level
from game.level.loader import Checked, check_level, load_level
from game.level.problems import Problem


@dataclass(frozen=True)
class Entry:
    """A file in a menu. It loads when first asked, and a broken one has no `level`."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def level(self) -> Level | None:
        return self._checked.level

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self._checked.problems

    @property
    def title(self) -> str:
        return self.level.title if self.level else jsonc.plain(self.path.name)

    @functools.cached_property
    def _checked(self) -> Checked:
        return check_level(self.path)


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    title: str
    entries: tuple[Entry, ...]


def packs() -> tuple[Pack, ...]:
    """The bundled packs, in the order of play."""
    return tuple(
        Pack(
            pack["name"],
            pack["title"],
            tuple(Entry(paths.LEVELS / pack["name"] / f"{name}.json") for name in pack["levels"]),
        )
        for pack in jsonc.load(paths.LEVELS / "packs.json")["packs"]
    )


def systems() -> tuple[Entry, ...]:
    """The bundled systems, each open for free flight."""
    return tuple(map(Entry, bundled_systems().values()))


def my_folder() -> Path:
    """The player's level folder. It may not exist yet."""
    return paths.saves() / "levels"


def my_levels() -> tuple[Entry, ...]:
    """The levels and systems in the player's folder, broken ones included."""
    return tuple(map(Entry, json_files(my_folder())))


def adopt(path: Path) -> Entry:
    """Copy a level into the player's folder, overwriting nothing. Raises UserError.

    One that names a system file is stored with that system inline, so that it stands alone.
    """
    level = load_level(path)
    stem = path.stem.lstrip(".") or "level"
    suffix = path.suffix if path.suffix.lower() in SUFFIXES else ".json"
    try:
        if path.resolve().parent == my_folder().resolve() and path in json_files(path.parent):
            return Entry(path)
        alone = set(level.files[1:]) <= set(bundled_systems().values())
        data = path.read_bytes() if alone else jsonc.dumps(level.document).encode()
        copy, number = my_folder() / f"{stem}{suffix}", 1
        while copy.exists() and copy.read_bytes() != data:
            number += 1
            copy = my_folder() / f"{stem}-{number}{suffix}"
        storage.write_whole(copy, data)
    except OSError as error:
        raise UserError(f"Cannot copy the level to {my_folder()}: {error.strerror}.") from None
    return Entry(copy)
