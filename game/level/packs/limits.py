"""What a pack may hold, be it a folder or a zip."""

import os
from pathlib import Path

from game.files.jsonc import ReadError, quoted
from game.level.files import is_inside

MAX_LEVELS = 200
MAX_FILES = 2_000  # Folders count too.
MAX_ZIP_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that macOS, Windows or an editor leaves about."""
    return name.startswith(".") or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def hold_to_limits(pack: Path, files: int, size: int) -> None:
    """Raises ReadError."""
    if files > MAX_FILES:
        reason = f"A pack holds at most {MAX_FILES:,} files. Remove those that no level uses."
        raise ReadError(str(pack), reason)
    if size > MAX_UNPACKED_BYTES:
        reason = f"Unpacked, this is over the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB for a pack."
        raise ReadError(str(pack), f"{reason} Remove large files, or split it.")


def files_in(folder: Path) -> list[Path]:
    """Every file of a pack's folder. Raises ReadError past a limit, or for a link out of it."""
    files: list[Path] = []
    waiting, count, size = [folder], 0, 0
    try:
        while waiting:
            with os.scandir(waiting.pop()) as listing:
                for item in listing:
                    if is_clutter(item.name):
                        continue
                    count, size = count + 1, size + item.stat(follow_symlinks=False).st_size
                    hold_to_limits(folder, count, size)
                    if item.is_symlink() and not is_inside(Path(item), folder):
                        reason = f"{quoted(item.name)} is a link to something outside the pack."
                        raise ReadError(str(folder), f"{reason} Put a copy in its place.")
                    (waiting if item.is_dir(follow_symlinks=False) else files).append(Path(item))
    except OSError as error:
        raise ReadError(str(folder), f"The folder cannot be read: {error.strerror}.") from None
    return files
