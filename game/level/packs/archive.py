"""A pack as a zip: unpacking one from anywhere, and writing one."""

import contextlib
import io
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PureWindowsPath

from game.files.jsonc import ReadError, quoted
from game.level.packs.limits import MAX_ZIP_BYTES, hold_to_limits, is_clutter

SUFFIX = ".zip"

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Flag bits of a member.
_MEMBER_SIGNATURE = b"PK\1\2"
_MAX_DEPTH = 16
# Names that Windows takes for a drive, a stream or a device, or that it shortens to "..".
_UNSAFE = re.compile(r"[. ]+|.*[:\0-\x1f].*|(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.I | re.S)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def unpack(path: Path, folder: Path) -> None:
    """Write a zip's files into an empty folder, and nowhere else. Raises ReadError."""
    data = _read(path)
    # Counted in the raw bytes, as a listing of a million members takes seconds to build.
    hold_to_limits(path, data.count(_MEMBER_SIGNATURE), 0)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            hold_to_limits(path, 0, sum(member.file_size for member in archive.infolist()))
            for parts, member in _members(archive.infolist(), str(path)).items():
                target = folder.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, target.open("xb") as copy:
                    shutil.copyfileobj(source, copy)  # It stops at the size that was declared.
    except _DAMAGE:
        reason = "This is not a zip, or it is damaged or cut short. Get it or zip it again."
        raise ReadError(str(path), reason) from None
    except OSError as error:
        raise ReadError(str(path), f"The zip cannot be unpacked: {error.strerror}.") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip whose bytes depend on nothing but the files and their names."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, (stat.S_IFREG | 0o644) << 16  # Unix
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise ReadError(str(path), "There is no such file.")
        with path.open("rb") as file:
            data = file.read(MAX_ZIP_BYTES + 1)
    except OSError as error:
        raise ReadError(str(path), f"The file cannot be read: {error.strerror}.") from None
    if len(data) > MAX_ZIP_BYTES:
        reason = f"The zip is larger than the limit of {MAX_ZIP_BYTES / 1e6:g} MB. Split the pack."
        raise ReadError(str(path), reason)
    return data


def _members(
    listing: Iterable[zipfile.ZipInfo], file: str
) -> dict[tuple[str, ...], zipfile.ZipInfo]:
    """The files worth unpacking, by the parts of their paths."""
    members, seen = {}, set()
    for member in listing:
        name = _name_of(member)
        written = PureWindowsPath(name)  # Some Windows tools write backslashes.
        parts = written.parts
        if written.anchor or len(parts) > _MAX_DEPTH or any(map(_UNSAFE.fullmatch, parts)):
            fault = "leads outside the pack, or is no name for a file on every system"
        elif not parts or name.endswith(("/", "\\")) or any(map(is_clutter, parts)):
            continue
        elif stat.S_ISLNK(member.external_attr >> 16):
            fault = "is a link, which a pack may not hold"
        elif member.flag_bits & _ENCRYPTED:
            fault = "needs a password"
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            fault = "is compressed by another method than Deflate"
        elif written in seen:
            fault = "is there twice, if letter case is ignored"
        else:
            seen.add(written)
            members[parts] = member
            continue
        raise ReadError(file, f"{quoted(name)} {fault}. Make the zip with `twoburn pack`.")
    return members


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name
