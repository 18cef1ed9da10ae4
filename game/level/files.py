"""Finding and opening the files that levels are made of."""

from pathlib import Path, PureWindowsPath

from game import spelling
from game.files import jsonc, paths
from game.files.jsonc import Document, ReadError, quoted
from game.level.problems import Node, Report

SUFFIXES = (".json", ".jsonc")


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
    return bundled_systems() | {path.stem: path for pack in packs for path in json_files(pack)}


def locate(wanted: str | Path) -> Path:
    """The file that a path or a bundled name stands for. Raises ReadError."""
    path = Path(wanted)
    if _is_file(path):
        return path
    known = bundled()
    if str(wanted) in known:
        return known[str(wanted)]
    if _is_file(with_suffix := Path(f"{wanted}.json")):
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
    if not _is_file(path):
        beside = [other.name for other in json_files(path.parent)]
        close = report.closest(path.name, beside)
        fix = f"Did you mean {quoted(close)}?" if close else "The path is relative to the level."
        reference.error(f"There is no file {quoted(name)}. {fix}")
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
    systems, written = bundled_systems(), PureWindowsPath(name)  # It takes both kinds of slash.
    if name.lower() in systems:
        return systems[name.lower()]
    if written.suffix.lower() not in SUFFIXES:
        fix = reference.report.suggestion(name, systems)
        reference.error(
            f"There is no bundled system {quoted(name)}. {fix} A system's file ends in .json."
        )
    elif written.anchor:
        reference.error("Give a path relative to the level, so that it works on other machines.")
    elif folder is None:
        reference.error("This level is in no folder, so it has to hold its system inline.")
    else:
        return folder.joinpath(*written.parts)
    return None


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):  # Such as a name too long for the file system.
        return False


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
