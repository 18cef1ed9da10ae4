"""Reads a JPL Horizons table of osculating elements or of state vectors."""

import json
import math
import re
from datetime import datetime
from functools import partial

from game import units
from game.files.jsonc import ReadError, quoted
from game.level.importers.ephemerides import frames
from game.level.importers.ephemerides.horizons_table import ASK, Table, tables_in
from game.level.importers.ephemerides.tracked import Listed, Tracked
from game.level.importers.names import tidy_name
from game.orbit import Elements, State, sol
from game.orbit.vectors import Array, scaled

_PLANETS = ("Sun", "Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune")
# The bodies of `sol` by their NAIF numbers. A planet's barycentre has its place from the Sun, and
# the solar system's has 0.
_IN_SOL = {
    **dict(enumerate(_PLANETS)),
    **{100 * place + 99: name for place, name in enumerate(_PLANETS) if place},
    10: "Sun", 301: "Moon", 401: "Phobos", 402: "Deimos", 501: "Io", 502: "Europa",
    503: "Ganymede", 504: "Callisto", 602: "Enceladus", 606: "Titan", 801: "Triton",
}  # fmt: skip
_UNITS = {"AU-D": (sol.AU, sol.DAY), "KM-S": (1e3, 1.0), "KM-D": (1e3, sol.DAY)}
_VECTORS, _ELEMENTS = ("X", "Y", "Z", "VX", "VY", "VZ"), ("QR", "EC", "IN", "OM", "W", "TA")
_FIGURE = r"\s*=\s*~?(\d*\.?\d+(?:E[-+]?\d\d?)?)"
_MU = re.compile(rf"\bGM(?:,? *\(?km\^3[/ ]s\^-?2\)?)?{_FIGURE}", re.IGNORECASE)
_RADIUS = re.compile(rf"\b(?:RAD|radius[^=\n]{{0,12}}km[^=\n]{{0,14}}?){_FIGURE}", re.IGNORECASE)


def read_horizons(text: str, file: str) -> list[Listed]:
    """Raises ReadError."""
    listing = []
    for table in tables_in(_unwrapped(text, file), file):
        target = tidy_name(table.field("target body name"))
        if not target:
            raise table.error(
                "The header is missing, so the body, centre, units and frame are unknown. Save "
                'all that Horizons gives, from above "Target body name".'
            )
        parts = (part.strip() for part in re.split(r"[()]|(?<=\d) (?=[A-Z][a-z])", target))
        aliases = (_short_name(target), target.partition(" (")[0], *filter(None, parts))
        listing.append(Listed(target, target, aliases, partial(_tracked, table, target)))
    return listing


def _unwrapped(text: str, file: str) -> str:
    """The API's default answer is JSON, with the whole table in one string."""
    if not text.lstrip().startswith("{"):
        return text
    try:
        return str(json.loads(text).get("result", ""))
    except (ValueError, RecursionError):
        raise ReadError(file, "This JSON is damaged or cut short. Ask Horizons again.") from None


def _short_name(target: str) -> str:
    """Ceres for "1 Ceres (A801 AA)", and 2024 YR4 for "(2024 YR4)"."""
    name = target.partition(" (")[0].strip("()") or target
    bare = re.sub(r"^\d+ (?=[A-Z][^\dA-Z])", "", name)
    return name if bare in _IN_SOL.values() else bare  # 52 Europa is not the moon.


def _number_of(name: str) -> int | None:
    found = re.search(r"\((-?\d{1,9})\)$", name)
    return int(found[1]) if found else None


def _in_sol(name: str) -> str | None:
    number = _number_of(name)
    return "Halley" if name.startswith("1P/") else None if number is None else _IN_SOL.get(number)


def _tracked(table: Table, target: str) -> Tracked:
    kind = table.field("output type").lower()
    if not kind and table.field("ra format", "atmos refraction", "table cut-offs 1"):
        raise table.error(f"This is an observer table, which holds no orbit for its dates. {ASK}")
    date, figures = table.first_record()
    origin = table.field("center body name")
    if (centre := _in_sol(origin)) is None:
        raise table.error(
            f"The centre {quoted(origin)} is no body of the game's solar system. Ask Horizons for "
            "the Sun as the centre (500@10)."
        )
    if not re.match("BODY CENTER|GEOCENTRIC|$", table.field("center-site name"), re.IGNORECASE):
        raise table.error(
            f"The figures are from a site on the surface. Ask Horizons for the centre of {centre} "
            f"(500@{_number_of(origin)})."
        )
    state = frames.turned(_frame(table, centre, date), _state(table, figures))
    about = "\n".join(table.head).partition("Target body name")[0]
    mu, radius = _MU.search(about), _RADIUS.search(about)
    number, known = _number_of(target), _in_sol(target)
    craft = "spacecraft" in target.lower() or (number or 0) < 0
    body = Tracked(
        name=known or _short_name(target),
        date=date,
        centre=centre,
        state=state,
        kind="station" if craft else "comet" if re.search(r"\b\d*[PCDI]/", target) else "rocky",
        credit=f"{target}: JPL Horizons (NASA/JPL-Caltech).",
        barycentric=_number_of(origin) in range(len(_PLANETS)),
        known_as=known,
        radius=1e3 * float(radius[1]) if radius and not craft else None,
        mu=1e9 * float(mu[1]) if mu and not craft else None,
    )
    if "corrected" in kind:
        body.notes.append("The table is corrected for light time; it is taken as geometric.")
    return body


def _state(table: Table, figures: dict[str, float]) -> State:
    """SI, in the table's own frame."""
    written = table.field("output units")
    if written[:4].upper() not in _UNITS:
        known = ", ".join(_UNITS)
        raise table.error(f'"Output units" is {quoted(written)}. Ask Horizons for one of {known}.')
    length, time = _UNITS[written[:4].upper()]
    if all(key in figures for key in _VECTORS):
        x, y, z, vx, vy, vz = (figures[key] for key in _VECTORS)
        return State(scaled((x, y, z), length), scaled((vx, vy, vz), length / time))
    if not all(key in figures for key in _ELEMENTS):
        wanted = _ELEMENTS if "EC" in figures or "QR" in figures else _VECTORS
        missing = ", ".join(key for key in wanted if key not in figures)
        raise table.error(f"This table holds no whole orbit, as it lacks {missing}. {ASK}", 0)
    periapsis, e, *angles = (figures[key] for key in _ELEMENTS)
    try:
        mu = units.parse(table.field("keplerian gm") or table.field("system gm"), "mu")
    except ValueError:
        raise table.error('The header lacks a sound "Keplerian GM". Save all of it.') from None
    try:
        axis = periapsis * length / (1 if e == 1 else 1 - e)
        return Elements(axis, e, *map(math.radians, angles)).state(mu)
    except (ValueError, ArithmeticError) as error:
        raise table.error(f"These elements make no orbit: {error}.", 0) from None


def _frame(table: Table, centre: str, date: datetime) -> Array:
    """Older tables name the plane on a line of its own."""
    written = table.field("reference frame", "coordinate systm", "coordinate system")
    words = written.lower()
    old = "1950" in words or "fk4" in words
    if "ecliptic" in words:
        return frames.ECLIPTIC_B1950 if old else frames.ECLIPTIC
    if "node of date" in words and centre in frames.POLES and not old:
        return frames.body_equator(centre, date)
    if "of date" not in words and re.search("icrf|j2000|1950|fk4|earth mean equator", words):
        return frames.EQUATOR_B1950 if old else frames.EQUATOR
    raise table.error(
        f"The reference frame {quoted(written)} is not one that can be read around {centre}. Ask "
        "Horizons for the ecliptic plane (REF_PLANE=ECLIPTIC)."
    )
