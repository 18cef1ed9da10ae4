"""The levels there are to play: the bundled packs and systems, and the player's own."""

import contextlib
import shutil
from copy import deepcopy
from pathlib import Path
from typing import Any

from game.errors import UserError
from game.files import jsonc, paths, storage
from game.files.json_edit import value_at
from game.level.fields import as_name
from game.level.files import (
    MANIFEST,
    SUFFIXES,
    bundled_systems,
    is_inside,
    json_files,
    keep_aside,
    pack_root,
)
from game.level.level import Level
from game.level.loader import load_level
from game.level.packs import archive, reading
from game.level.packs.limits import is_clutter
from game.level.packs.pack import Entry as Entry
from game.level.packs.pack import Pack as Pack
from game.level.packs.sharing import zip_of
from game.level.problems import LevelError

_STAMP = ".stamp"  # Among a zip's unpacked files: which state of the zip they came from.


def packs() -> tuple[Pack, ...]:
    """The bundled packs, in the order of play."""
    names = jsonc.load(paths.LEVELS / "packs.json")["packs"]
    return tuple(reading.read_folder(paths.LEVELS / name) for name in names)


def systems() -> tuple[Entry, ...]:
    """The bundled systems, each open for free flight."""
    return tuple(map(Entry, bundled_systems().values()))


def free_flights() -> tuple[Entry, ...]:
    """For each bundled system, the level that gives it air and spin, or else the system itself."""
    dressed = ((paths.LEVELS / "free-flight" / f"free-{s.name}.json", s) for s in systems())
    return tuple(Entry(path) if path.is_file() else system for path, system in dressed)


def my_folder() -> Path:
    """The player's level folder. It may not exist yet."""
    return paths.saves() / "levels"


def unpacked_folder() -> Path:
    """Where the player's zips are unpacked. Whatever is changed there may be overwritten."""
    return paths.saves() / "unpacked"


def my_levels() -> tuple[Entry, ...]:
    """The loose levels and systems in the player's folder, broken ones included."""
    return tuple(map(Entry, json_files(my_folder())))


def my_packs() -> tuple[Pack, ...]:
    """The folders and zips in the player's folder, broken ones included, by title."""
    names = [name for name in storage.names_in(my_folder()) if not is_clutter(name)]
    for gone in set(storage.names_in(unpacked_folder())) - set(names):
        shutil.rmtree(unpacked_folder() / gone, ignore_errors=True)
    sources = (my_folder() / name for name in names if not name.lower().endswith(SUFFIXES))
    found = [_my_pack(source) for source in sources if reading.is_pack(source)]
    shown = [pack for pack in found if pack.entries or pack.broken]  # Not a folder of pictures.
    return tuple(sorted(shown, key=lambda pack: pack.title.casefold()))


def pack_of(path: Path) -> Pack | None:
    """The pack whose manifest lists this level, be it bundled, the player's or anywhere else."""
    for pack in packs():
        if any(entry.path == path for entry in pack.entries):
            return pack
    root = pack_root(path.parent)
    near = reading.read_folder(root) if root else None
    return near if near and any(is_inside(path, entry.path) for entry in near.entries) else None


def adopt(path: Path) -> Entry:
    """Copy a level into the player's folder, overwriting nothing. Raises UserError.

    One that names a system file is stored with that system inline, so that it stands alone.
    """
    level = load_level(path)
    suffix = path.suffix if path.suffix.lower() in SUFFIXES else ".json"
    try:
        if path.resolve().parent == my_folder().resolve() and path in json_files(path.parent):
            return Entry(path)
        alone = set(level.files[1:]) <= set(bundled_systems().values())
        data = path.read_bytes() if alone else jsonc.dumps(_with_own_pictures(level)).encode()
        copy = free_path(path.stem, suffix, unless_it_holds=data)
        storage.write_whole(copy, data)
    except OSError as error:
        raise UserError(f"Cannot copy the level to {my_folder()}: {error.strerror}.") from None
    return Entry(copy)


def _with_own_pictures(level: Level) -> dict[str, Any]:
    """Its document, naming copies of its pictures in the player's folder. Raises OSError."""
    document = deepcopy(level.document)
    lists = (value_at(document, (*at, "bodies")) for at in ((), ("system",), ("extras",)))
    amended = value_at(document, ("extras", "amend")) or {}
    bodies = [(body["name"], body) for found in lists for body in found or ()]
    for name, keys in (*bodies, *amended.items()):
        if (file := level.pictures.get(as_name(name))) and value_at(
            keys, ("appearance", "picture")
        ):
            data = file.read_bytes()
            kept = free_path(f"pictures/{file.stem}", file.suffix, unless_it_holds=data)
            storage.write_whole(kept, data)
            keys["appearance"]["picture"] = kept.relative_to(my_folder()).as_posix()
    return document


def adopt_pack(path: Path) -> Pack:
    """Keep a pack in the player's folder, as a zip. Raises UserError.

    It takes the place of a zip with the same title and author, which is kept under another name.
    """
    with reading.open_pack(path) as pack:
        if pack.broken or not pack.entries:
            raise LevelError(pack.problems)
        mine = my_packs()
        for other in mine:
            if is_inside(pack.source, other.source):
                return other
        try:
            data = zip_of(pack) if pack.source.is_dir() else path.read_bytes()
            same = [p.source for p in mine if (p.title, p.author) == (pack.title, pack.author)]
            older = next((source for source in same if source.is_file()), None)
            copy = older or free_path(pack.name, archive.SUFFIX)
            keep_aside(copy, data)
            storage.write_whole(copy, data)
        except OSError as error:
            raise UserError(f"Cannot copy the pack to {my_folder()}: {error.strerror}.") from None
    return _my_pack(copy)


def free_path(stem: str, suffix: str, unless_it_holds: bytes | None = None) -> Path:
    """A name in the player's folder that no other file has. Raises OSError."""
    stem = stem.lstrip(".") or "level"
    path, number = my_folder() / f"{stem}{suffix}", 1
    while path.name == MANIFEST or (
        path.exists() and not (path.is_file() and path.read_bytes() == unless_it_holds)
    ):
        number += 1
        path = my_folder() / f"{stem}-{number}{suffix}"
    return path


def starter_level(stem: str) -> str:
    """The text of the commented level that an author starts from, titled after its file."""
    words = " ".join(stem.replace("-", " ").replace("_", " ").split())
    title = jsonc.dumps(words[:1].upper() + words[1:100]).strip()
    return jsonc.read_text(paths.ASSETS / "starter-level.json").replace('"My level"', title)


def _my_pack(source: Path) -> Pack:
    if source.is_dir():
        return reading.read_folder(source)
    folder = unpacked_folder() / source.name
    try:
        stamp = repr(storage.stamp(source)).encode()
        with contextlib.suppress(OSError):
            if (folder / _STAMP).read_bytes() == stamp:
                return reading.read_unpacked(source, folder)
        shutil.rmtree(folder, ignore_errors=True)
        archive.unpack(source, folder)
        storage.write_whole(folder / _STAMP, stamp)  # Last, so that a kill leaves none.
    except jsonc.ReadError as error:
        return reading.refused(source, error)
    except OSError as error:
        reason = f"The zip cannot be unpacked: {error.strerror}."
        return reading.refused(source, jsonc.ReadError(str(source), reason))
    return reading.read_unpacked(source, folder)
