"""Finds a scenario by name or path, tells what kind of file it is, and keeps the player's own."""

import itertools
import os
import re
from dataclasses import replace
from pathlib import Path

from game import spelling
from game.errors import UserError
from game.files import jsonc, paths
from game.level import files, load_level
from game.level.fields import MAX_NAME
from game.sandbox.scenario import Scenario
from game.sandbox.scenario_file import is_scenario, read_scenario, write_scenario
from game.sandbox.systems import from_level
from game.sandbox.universe import read_universe


def bundled() -> list[Path]:
    return files.json_files(paths.ASSETS / "scenarios")


def systems() -> list[Path]:
    return list(files.bundled_systems().values())


def saved_folder() -> Path:
    return paths.saves() / "scenarios"


def saved() -> list[Path]:
    """The player's scenarios, then any universe files put beside them."""
    return files.json_files(saved_folder()) + sorted(saved_folder().glob("[!.]*.txt"))


def find_scenario(name: str) -> Path:
    """The file of that path, or else the scenario, system or level of that name."""
    if os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return Path(name)
    known = {file.stem: file for file in (*saved(), *files.bundled().values(), *bundled())}
    if file := known.get(name) or {k.casefold(): v for k, v in known.items()}.get(name.casefold()):
        return file
    close = spelling.closest(name, known)
    names = ", ".join(file.stem for file in bundled() + systems())
    raise UserError(
        f"There is no scenario or file {jsonc.quoted(name)}. "
        + (f"Did you mean {jsonc.quoted(close)}? " if close else "")
        + f"Give a file's path, or one of: {names}."
    )


def load_scenario(path: Path) -> Scenario:
    """A scenario, universe, star system or level, whatever its extension. Raises UserError."""
    text, name = jsonc.read_text(path), jsonc.plain(path.stem)[:MAX_NAME] or "Scenario"
    if _is_universe(text, path):
        return read_universe(text, str(path), name)
    document = jsonc.parse(text, str(path))
    if is_scenario(document.value):
        return read_scenario(document, name)
    return from_level(load_level(path))


def holds_scenario(path: Path) -> bool:
    """Whether a file is meant as a scenario or a universe, be it sound or not."""
    try:
        text = jsonc.read_text(path)
        return _is_universe(text, path) or is_scenario(jsonc.parse(text, str(path)).value)
    except UserError:
        return False


def _is_universe(text: str, path: Path) -> bool:
    """Only a universe starts with a number; a broken one is known by its extension."""
    first = re.search(r"^[^\S\n]*+(?!#|//)(\S)", text, re.MULTILINE)
    opening = first[1] if first else ""
    return opening.isdigit() or (path.suffix.lower() == ".txt" and opening not in ("{", "/"))


def save_scenario(scenario: Scenario) -> Path:
    """Keep it among the player's own, under a number that is free. Raises OSError."""
    title = re.sub(r" \(\d+\)$", "", scenario.name)[: MAX_NAME - 12]
    stem = "-".join(re.findall(r"\w+", title.lower()))[:40] or "scenario"
    number = next(n for n in itertools.count(1) if not _numbered(stem, n).exists())
    write_scenario(replace(scenario, name=f"{title} ({number})"), _numbered(stem, number))
    return _numbered(stem, number)


def _numbered(stem: str, number: int) -> Path:
    return saved_folder() / f"{stem}-{number}.json"
