"""Reads a pack, and finds everything that is wrong with its manifest."""

import dataclasses
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.files import jsonc
from game.files.jsonc import ReadError, quoted
from game.level import fields
from game.level.checks.validation import validated
from game.level.files import MANIFEST, SUFFIXES, bundled, is_file, is_folder, named_file, opened
from game.level.packs import archive
from game.level.packs.limits import MAX_LEVELS, files_in, is_clutter
from game.level.packs.pack import Entry, Pack
from game.level.problems import Node, Problem, Report
from game.level.schema import FileSpec
from game.level.schema.base import Spec

_Count = Annotated[int, fields.whole(0, 1000)]


class RequiresSpec(Spec):
    """How many of the campaign's medals open a pack. A better medal counts as each lesser one."""

    author: _Count = Field(0, description="Author medals.")
    gold: _Count = Field(0, description="Gold medals or better.")
    silver: _Count = Field(0, description="Silver medals or better.")
    bronze: _Count = Field(0, description="Medals of any kind.")


class PackSpec(FileSpec):
    """The manifest of a pack of levels."""

    format: fields.Format = Field(description="The version of the file format.")
    title: fields.Name = Field(description="The heading in the menu.")
    author: fields.Text = Field("", description="Who made it.")
    description: fields.Text = Field("", description="A line or two about it.")
    requires: RequiresSpec | None = Field(None, description="The medals that open it.")
    levels: list[Any] = Field(
        description='The paths of its levels, in order: ["first.json", "second.json"].',
        min_length=1,
        max_length=MAX_LEVELS,
    )


def is_pack(path: Path) -> bool:
    """Whether a path is meant as a pack: a folder, a zip or a manifest."""
    return is_zip(path) or path.name == MANIFEST or is_folder(path)


def is_zip(pack: Path) -> bool:
    return pack.suffix.lower() == archive.SUFFIX and not is_folder(pack)


def names_a_pack(word: str) -> bool:
    """As `is_pack`, where a folder with no manifest gives way to a level of the same name."""
    path = Path(word)
    level = word in bundled() or is_file(Path(f"{word}.json"))
    return bool(word) and is_pack(path) and not (level and _manifest_in(path) is None)


@contextmanager
def open_pack(path: Path) -> Iterator[Pack]:
    """Any pack. The files of a zip last until the block ends. Never raises."""
    if not is_zip(path):
        yield read_folder(path)
        return
    with tempfile.TemporaryDirectory(prefix="twoburn-") as scratch:
        folder = Path(scratch, path.name)
        try:
            archive.unpack(path, folder)
            pack = read_unpacked(path, folder)
        except ReadError as error:
            pack = refused(path, error)
        yield pack


def read_folder(folder: Path) -> Pack:
    """A manifest stands for its folder. With none, the levels are all the JSON files, by name."""
    folder = folder.parent if folder.name == MANIFEST and is_file(folder) else folder
    try:
        files = files_in(folder)
    except ReadError as error:
        return refused(folder, error)
    if manifest := _manifest_in(folder):
        return _listed(folder, manifest)
    found = [file for file in files if file.suffix.lower() in SUFFIXES and file.name != MANIFEST]
    found.sort(key=_natural_order)
    if len(found) > MAX_LEVELS:
        reason = f"A pack holds at most {MAX_LEVELS} levels. Split it."
        return refused(folder, ReadError(str(folder), reason))
    name = jsonc.plain(folder.resolve().name)
    levels = [file.relative_to(folder).as_posix() for file in found[:12]] or ["first.json"]
    example = {"format": fields.FORMAT, "title": name, "levels": levels}
    message = (
        f"There is no {MANIFEST}, which gives a pack its title and order. Save one like this: "
        + " ".join(jsonc.dumps(example).split())
    )
    problem = Problem("warning", str(folder), 1, 1, "", message)
    return Pack(name, name, tuple(map(Entry, found)), problems=(problem,), source=folder)


def read_unpacked(path: Path, folder: Path) -> Pack:
    """The pack of the zip at `path`, whose files are in `folder`."""
    if manifest := _manifest_in(folder):
        return dataclasses.replace(_listed(folder, manifest), name=path.stem, source=path)
    reason = f"There is no {MANIFEST} at the top of this zip, or in its only folder. Add one."
    return refused(path, ReadError(str(path), reason))


def refused(path: Path, error: ReadError) -> Pack:
    """A pack of which nothing can be read."""
    report = Report()
    report.unreadable(error)
    return Pack(path.stem, jsonc.plain(path.name), (), problems=report.problems, source=path)


def _manifest_in(folder: Path) -> Path | None:
    if is_file(folder / MANIFEST):
        return folder / MANIFEST
    inner = [found for found in folder.glob("*/") if not is_clutter(found.name)]
    return inner[0] / MANIFEST if len(inner) == 1 and is_file(inner[0] / MANIFEST) else None


def _listed(folder: Path, manifest: Path) -> Pack:
    report = Report()
    try:
        top = opened(jsonc.read(manifest), report)
    except ReadError as error:
        return dataclasses.replace(refused(folder, error), manifest=manifest)
    spec = validated(PackSpec, top, si=True)
    files = _level_files(top["levels"].items()[:MAX_LEVELS], manifest.parent)
    return Pack(
        name=folder.resolve().name,
        title=spec.title if spec else jsonc.plain(folder.name),
        entries=tuple(map(Entry, files)),
        author=spec.author if spec else "",
        description=spec.description if spec else "",
        requires=spec.requires.model_dump(exclude_defaults=True) if spec and spec.requires else {},
        problems=report.problems,
        source=folder,
        manifest=manifest,
    )


def _level_files(items: list[Node], folder: Path) -> list[Path]:
    files: list[Path] = []
    for item in items:
        if not isinstance(item.value, str):
            item.error(f'Expected the path of a level, as in "one.json", not {quoted(item.value)}.')
        elif (file := named_file(item, folder, SUFFIXES)) in files:
            item.error(f"{quoted(item.value)} is listed twice. Remove one.")
        elif file and is_file(file):
            files.append(file)
    return files


def _natural_order(path: Path) -> list[str]:
    """Level 2 comes before level 10."""
    return [re.sub(r"\d+", lambda n: n[0].zfill(20), part.casefold()) for part in path.parts]
