"""Finding and opening the files that levels are made of."""

import itertools
import os
import unicodedata
from pathlib import Path, PureWindowsPath

from game import spelling
from game.files import jsonc, paths, storage
from game.files.jsonc import Document, ReadError, quoted
from game.level.problems import Node, Report, Severity

SUFFIXES = (".json", ".jsonc")
MANIFEST = "pack.json"

# The replays that may lie beside a level, by what takes the place of its own suffix.
REPLAY_SUFFIXES = {"proof": ".replay", "fast": ".fast.replay", "cheap": ".cheap.replay"}


def json_files(folder: Path) -> list[Path]:
    """The JSON files in a folder, by name. An editor's hidden drafts are left out."""
    try:
        found = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    except OSError:
        return []
    return [p for p in found if p.suffix.lower() in SUFFIXES and not p.name.startswith(".")]


def bundled_systems() -> dict[str, Path]:
    return {path.stem: path for path in json_files(paths.LEVELS / "systems")}


def bundled() -> dict[str, Path]:
    """Every bundled level and system by name. A level wins over a system."""
    packs = (f for f in sorted(paths.LEVELS.iterdir()) if f.name != "systems")
    levels = (path for pack in packs for path in json_files(pack) if path.name != MANIFEST)
    return bundled_systems() | {path.stem: path for path in levels}


def locate(wanted: str | Path) -> Path:
    """The file that a path or a bundled name stands for. Raises ReadError."""
    path = Path(wanted)
    if is_file(path):
        return path
    known = bundled()
    if str(wanted) in known:
        return known[str(wanted)]
    if is_file(with_suffix := Path(f"{wanted}.json")):
        return with_suffix
    if path.suffix or path.name != str(wanted):
        return path  # Reading it says what is wrong.
    fix = spelling.suggestion(str(wanted), known)
    raise ReadError(str(wanted), f"There is no such file, and no bundled level of this name. {fix}")


def opened(document: Document, report: Report) -> Node:
    """The top of a document, in which a key that is null counts as left out."""
    top = report.open(document)
    if isinstance(top.value, dict):
        _drop_nulls(top)
    return top


def open_system(reference: Node, folder: Path | None, files: list[Path]) -> Node | None:
    """The system that a level holds or names. A file that it names is added to `files`."""
    name, report = reference.value, reference.report
    if isinstance(name, dict):
        return reference
    if not isinstance(name, str):
        if name is not None:
            reference.error(f"Expected a system, its name or its path, not {quoted(name)}.")
        return None
    path = _system_path(reference, name.strip(), folder)
    if path is None:
        return None
    files.append(path)
    if not is_file(path):
        return None
    try:
        text = jsonc.read_text(path)
        # A syntax error quotes the file, so only what is meant as a system is parsed at all.
        document = jsonc.parse(text, str(path)) if "bodies" in text else Document(None)
    except ReadError as error:
        report.unreadable(error)
        return None
    if not isinstance(document.value, dict) or "bodies" not in document.value:
        reference.error(f'{quoted(name)} is not a system: it has no "bodies" at its top.')
        return None
    return opened(document, report)


def _system_path(reference: Node, name: str, folder: Path | None) -> Path | None:
    systems = bundled_systems()
    if name.lower() in systems:
        return systems[name.lower()]
    if PureWindowsPath(name).suffix.lower() not in SUFFIXES:
        fix = reference.report.suggestion(name, systems)
        reference.error(
            f"There is no bundled system {quoted(name)}. {fix} A system's file ends in .json."
        )
    elif folder is None:
        reference.error("This level is in no folder, so it has to hold its system inline.")
    else:
        return named_file(reference, folder, SUFFIXES)
    return None


def named_file(
    reference: Node, folder: Path, suffixes: tuple[str, ...], if_absent: Severity = "error"
) -> Path | None:
    """The path that `reference` gives relative to `folder`, unless it leads out of their pack.

    Reports a file that is absent, but still gives its path, which is worth watching.
    """
    name, root = reference.value.strip(), pack_root(folder)
    written = PureWindowsPath(name)  # It takes both kinds of slash.
    if written.anchor:
        reference.error("Give a path relative to this file, so that it works on other machines.")
        return None
    path = folder.joinpath(*written.parts)
    if root is not None:
        from_root = os.path.normpath(Path(os.path.relpath(folder, root), *written.parts))
        astray = any(part.startswith(".") for part in Path(from_root).parts)
        path = path if astray else _as_spelt(folder, written.parts)
        if astray or not is_inside(path, root):
            reference.error(f"{quoted(name)} is outside the pack, or hidden. Move it in.")
            return None
    if not is_file(path):
        beside = [n for n in storage.names_in(path.parent) if n.lower().endswith(suffixes)]
        close = reference.report.closest(path.name, beside)
        fix = f"Did you mean {quoted(close)}?" if close else "The path is relative to this file."
        tell = reference.error if if_absent == "error" else reference.warn
        tell(f"There is no file {quoted(name)}. {fix}")
    return path


def pack_root(folder: Path) -> Path | None:
    """The nearest folder with a manifest: this one, or one that holds it."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100 - a link is not to be followed out
    return next((up for up in (folder, *folder.parents) if is_file(up / MANIFEST)), None)


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path` is `folder` or lies in it, once links are followed."""
    try:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    except (OSError, ValueError):
        return False


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):  # Such as a name too long for the file system.
        return False


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on a name that is too long


def keep_aside(path: Path, new: bytes) -> Path | None:
    """Rename a file that `new` would replace, unless nothing would be lost. Raises OSError."""
    if not path.is_file() or not path.stat().st_size:
        return None
    if path.stat().st_size == len(new) and path.read_bytes() == new:
        return None
    names = (path.with_name(f"{path.name}.old-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _as_spelt(folder: Path, parts: tuple[str, ...]) -> Path:
    """A path as the disk spells it. Windows and macOS ignore case, and macOS splits accents off."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    for part in parts:
        names = storage.names_in(folder) if "\0" not in str(folder) else []
        alike = (name for name in names if folded(name) == folded(part))
        folder /= part if part in names else next(alike, part)
    return folder


def _drop_nulls(node: Node) -> None:
    members = node.value if isinstance(node.value, dict) else dict(enumerate(node.value))
    for step, value in list(members.items()):
        if isinstance(value, dict | list):
            _drop_nulls(node[step])
        elif value is None and isinstance(step, str):
            node[step].warn(
                "A null counts as leaving the key out. Give a value, or remove the key."
            )
            del members[step]
