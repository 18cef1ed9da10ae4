"""From a real orbit, as JPL Horizons or a satellite catalogue gives it, to a mission in `sol`."""

import dataclasses
import re
from collections.abc import Callable
from typing import Any

from game.errors import UserError
from game.files.jsonc import printable, quoted
from game.level.importers import names
from game.level.importers.ephemerides.horizons import read_horizons
from game.level.importers.ephemerides.mission import mission_to
from game.level.importers.ephemerides.omm import read_omm
from game.level.importers.ephemerides.tle import read_tle
from game.level.importers.ephemerides.tracked import Listed, Tracked
from game.level.importers.size_limit import hold_to_size

Reader = Callable[[str, str], list[Listed]]

_SIGNS: dict[Reader, re.Pattern[str]] = {
    read_horizons: re.compile(r"(?i)\$\$SOE|JPL[/ ]HORIZONS|/ Horizons|Target body name"),
    read_omm: re.compile(r"(?i)\bMEAN_MOTION\b|CCSDS_OMM_VERS"),
    read_tle: re.compile(r"(?m)^[^\w\n]{0,80}[12]\s{1,5}[\dA-Z]\d{0,4}[UCS]?\s.{0,40}\d\.\d{4}"),
}


def reader_for(text: str) -> Reader | None:
    """The reader of this kind of file, if it is one of these."""
    return next((read for read, sign in _SIGNS.items() if sign.search(text, 0, 100_000)), None)


def ephemeris_mission(
    read: Reader, text: str, file: str, name: str | None
) -> tuple[dict[str, Any], list[str]]:
    """A level document, and notes on what was assumed. Raises UserError."""
    hold_to_size(text, file)
    body = _chosen(read(text, file), name, file)
    try:
        return mission_to(body), body.notes
    except UserError as error:
        raise UserError(f"{printable(file)}: {error}") from None


def _chosen(listing: list[Listed], wanted: str | None, file: str) -> Tracked:
    """The earliest state of the object that is wanted. A file's only object takes any name."""
    objects: dict[str, list[Listed]] = {}
    for listed in listing:
        objects.setdefault(listed.identity, []).append(listed)
    labels = {identity: sets[0].label for identity, sets in objects.items()}
    aliases = {key: {a for one in sets for a in one.aliases} for key, sets in objects.items()}
    found = list(objects) if wanted is None else names.matching(aliases, wanted)
    if len(found) > 1:
        raise names.choice_needed(file, [labels[key] for key in found], "objects", "--name")
    if wanted is not None and not found and (len(objects) > 1 or not names.tidy_name(wanted)):
        raise names.no_such_name(file, wanted, list(labels.values()), "object")
    states = (listed.read() for listed in objects[(found or [*objects])[0]])
    body = min(states, key=lambda state: state.date)
    if wanted is None or found:
        return body
    body.notes.append(f"The file's only object, {body.name}, is called {quoted(wanted)}.")
    return dataclasses.replace(body, name=names.tidy_name(wanted))
