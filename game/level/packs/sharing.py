"""Gathers what a pack needs into a zip."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from game.files import jsonc
from game.files.jsonc import ReadError
from game.level.fields import FORMAT
from game.level.files import MANIFEST, REPLAY_SUFFIXES, is_file, is_inside
from game.level.packs import archive
from game.level.packs.limits import MAX_ZIP_BYTES
from game.level.packs.pack import Pack

_NOTICE = re.compile("readme|licen[cs]e|copying|credits", re.IGNORECASE)


def zip_of(pack: Pack) -> bytes:
    """Its manifest, levels, systems, pictures, proofs and notices. Raises ReadError."""
    root = pack.root
    try:
        files = {
            _name(file, root): file.read_bytes()
            for file in _needed(pack, root)
            if is_file(file) and is_inside(file, root)  # A bundled system is not.
        }
    except OSError as error:
        raise ReadError(error.filename, f"The file cannot be read: {error.strerror}.") from None
    if pack.manifest is None:
        levels = [_name(entry.path, root) for entry in pack.entries]
        manifest = {"format": FORMAT, "title": pack.title, "levels": levels}
        files[MANIFEST] = jsonc.dumps(manifest).encode()
    data = archive.zipped(files)
    if len(data) > MAX_ZIP_BYTES:
        reason = f"Its zip would be over the limit of {MAX_ZIP_BYTES / 1e6:g} MB. Split the pack."
        raise ReadError(str(pack.source), reason)
    return data


def _needed(pack: Pack, root: Path) -> Iterable[Path]:
    yield root / MANIFEST
    yield from (file for file in sorted(root.iterdir()) if _NOTICE.match(file.name))
    for entry in pack.entries:
        yield from entry.checked.files
        yield from map(entry.path.with_suffix, REPLAY_SUFFIXES.values())


def _name(file: Path, root: Path) -> str:
    return Path(os.path.relpath(file, root)).as_posix()
