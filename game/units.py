"""Quantities as authors write them: "6371 km", "1,5 AU", "5.97×10²⁴ kg".

Results are SI, with angles in radians. Conversion is done in decimal and rounded once, so
"4.7 km/s" is exactly 4700 on every platform.
"""

import decimal
import functools
import math
import re
import unicodedata
from decimal import Decimal
from typing import Literal

from game import spelling
from game.errors import UserError
from game.files.jsonc import quoted

Dimension = Literal[
    "length", "time", "mass", "mu", "speed", "acceleration", "density", "drag", "angle", "ratio",
    "number",
]  # fmt: skip
LARGEST = 1e50  # Cubes and products of such numbers still fit a float.

_EXACT = decimal.Context(prec=60, traps=[])
_PI = Decimal("3.14159265358979323846264338327950288")
_G = Decimal("6.6743e-11")


def _table(*rows: tuple[str, str | Decimal]) -> dict[str, Decimal]:
    return {name: Decimal(size) for names, size in rows for name in names.split()}


_UNITS: dict[Dimension, dict[str, Decimal]] = {
    "length": _table(
        ("km kilometre kilometer", "1e3"),
        ("m metre meter", "1"),
        ("AU", "149597870700"),
        ("R_earth R_e R⊕ earth_radii", "6371e3"),
        ("R_jupiter R_jup R_j jupiter_radii", "71492e3"),
        ("R_sun R_sol R☉ R⊙ solar_radii", "695700e3"),
        ("R_moon", "1737.4e3"),
        ("cm", "0.01"),
        ("mm millimetre millimeter", "1e-3"),
        ("Mm megametre megameter", "1e6"),
        ("mi mile", "1609.344"),
        ("ly light_year", "9460730472580800"),
        ("pc parsec", "30856775814913673"),
    ),
    "time": _table(
        ("s sec second", "1"),
        ("min minute", "60"),
        ("h hr hour", "3600"),
        ("d day", "86400"),
        ("yr y year", "31557600"),
        ("week", "604800"),
    ),
    "mass": _table(
        ("kg kilogram", "1"),
        ("M_earth M_e M⊕ earth_mass", _EXACT.divide(Decimal("398600.4418e9"), _G)),
        ("M_jupiter M_jup M_j jupiter_mass", _EXACT.divide(Decimal("126712762.53e9"), _G)),
        ("M_sun M_sol M☉ M⊙ solar_mass", _EXACT.divide(Decimal("132712442099e9"), _G)),
        ("M_moon", _EXACT.divide(Decimal("4902.79981e9"), _G)),
        ("t tonne", "1e3"),
    ),
    "mu": _table(("km3/s2", "1e9"), ("m3/s2", "1")),
    "speed": _table(("m/s", "1"), ("km/s", "1e3")),
    "acceleration": _table(("m/s2", "1"), ("km/s2", "1e3"), ("g", "9.80665")),
    "density": _table(("kg/m3 g/L", "1"), ("g/cm3", "1e3"), ("g/m3", "1e-3"), ("kg/km3", "1e-9")),
    "drag": _table(("m2/kg", "1"), ("cm2/g", "0.1"), ("cm2/kg", "1e-4"), ("m2/t", "1e-3")),
    "angle": _table(("deg degree ° º", _EXACT.divide(_PI, 180)), ("rad radian", "1")),
    "ratio": _table(("% percent", "0.01")),
    "number": {},
}
# The powers of length and of 1/time in the dimensions that any such units may be built into.
_POWERS: dict[Dimension, tuple[int, int]] = {"speed": (1, 1), "acceleration": (1, 2), "mu": (3, 2)}
_NOUNS: dict[Dimension, str] = {
    "length": 'a length, such as "6371 km"',
    "time": 'a time, such as "27.3 d"',
    "mass": 'a mass, such as "0.8 M_earth"',
    "mu": 'a gravitational parameter, such as "398600.4418 km3/s2"',
    "speed": 'a speed, such as "4.7 km/s"',
    "acceleration": 'an acceleration, such as "20 m/s2"',
    "density": 'a density, such as "1.2 kg/m3"',
    "drag": 'an area over a mass, such as "0.004 m2/kg"',
    "angle": 'an angle, such as 90 or "1.57 rad"',
    "ratio": 'a ratio, such as 0.02 or "2%"',
    "number": "a plain number",
}
_SIGNS = str.maketrans("−–‒‐‑’", "-----'")
_SUPERSCRIPTS = re.compile("[⁺⁻⁰¹²³⁴-⁹]+")
_QUANTITY = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>[.,]?\d(?:[.,'_ ]?\d)*\.?)"
    r"(?:(?: ?[eE]| ?[x×*·] ?10 ?(?:\^|\*\*))(?P<exponent>[-+]?\d{1,4}))? ?(?P<unit>(?:\D.*)?)"
)
_COMPOUND = re.compile(r"([a-z]+?)(\d?)(?:/([a-z]+)(\d?)(/\3)?|\*([a-z]+)-(\d))")


class QuantityError(UserError, ValueError):
    """A value that is not a quantity of the kind asked for. The message says how to write one."""


def parse(value: object, dimension: Dimension, si: bool = True) -> float:
    """A number or a string as a float. Bare angles are degrees; other bare numbers are kept.

    With `si` false the system has units of its own, and only angles and ratios take a unit.
    """
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        wanted = _NOUNS[dimension if si or dimension in ("angle", "ratio") else "number"]
        raise QuantityError(f"Expected {wanted}, not {quoted(value)}.")
    number, unit = _split(value, dimension) if isinstance(value, str) else (Decimal(str(value)), "")
    unit = unit or ("deg" if dimension == "angle" else "")
    if unit and not si and dimension not in ("angle", "ratio", "number"):
        raise QuantityError(
            f"{quoted(value)} has a unit, but this system sets G and so has units of its own. "
            'Write a bare number, or remove "G".'
        )
    result = float(_EXACT.multiply(number, _size(unit, dimension)) if unit else number)
    if not math.isfinite(result):
        raise QuantityError(f"{quoted(value)} is not a finite number.")
    if abs(result) > LARGEST:
        raise QuantityError(f"{quoted(value)} is too large: the limit is {LARGEST:g}.")
    return result + 0.0  # No negative zero.


def describe(value: float, dimension: Dimension, si: bool = True) -> str:
    """A quantity to about five figures, in a form that `parse` reads back."""
    ladders: dict[Dimension, tuple[tuple[str, float], ...]] = {
        "length": (("AU", 0.1), ("km", 1), ("m", 0)),
        "time": (("yr", 2), ("d", 1), ("h", 2), ("min", 2), ("s", 0)),
        "speed": (("km/s", 10), ("m/s", 0)),
        "acceleration": (("m/s2", 0),),
        "mu": (("km3/s2", 0),),
    }
    for unit, least in ladders.get(dimension, ()) if si else ():
        size = float(_UNITS[dimension][unit])
        if abs(value) >= least * size:
            return f"{_figures(value / size)} {unit}"
    return _figures(value)


def _figures(value: float) -> str:
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e9 else f"{value:.5g}"


def _split(text: str, dimension: Dimension) -> tuple[Decimal, str]:
    """The number in a string, and the unit after it."""
    tidy = _SUPERSCRIPTS.sub(r"^\g<0>", text[:200]).replace("º", "°")
    tidy = " ".join(unicodedata.normalize("NFKC", tidy).translate(_SIGNS).split())
    match = _QUANTITY.fullmatch(tidy) if len(text) <= 200 else None
    if match is None:
        if re.match(r"[-+]?(nan|inf|∞)", tidy.lower()):
            raise QuantityError(f"{quoted(text)} is not a finite number.")
        raise QuantityError(f"Expected {_NOUNS[dimension]}, not {quoted(text)}.")
    digits = match["digits"]
    if re.fullmatch(r"(?!0)\d{1,3},\d{3}", digits):
        whole, fraction = (quoted(tidy.replace(",", mark, 1)) for mark in ("", "."))
        raise QuantityError(
            f"{quoted(text)} is ambiguous: the comma may group thousands or mark decimals. "
            f"Write {whole} or {fraction}."
        )
    ungrouped = _ungrouped(digits)
    if ungrouped is None:
        raise QuantityError(
            f"The digits of {quoted(text)} are oddly grouped. Write one number, as in 1234.5."
        )
    return Decimal(f"{match['sign']}{ungrouped}e{match['exponent'] or 0}"), match["unit"]


def _ungrouped(digits: str) -> str | None:
    """Digits with a decimal point and no marks between thousands, or None if they fit no custom."""
    for point, marks in ((".", ",' _"), (",", ".' _")):
        whole, _, fraction = digits.partition(point)
        grouped = rf"\d*|(?!0)\d{{1,3}}([{marks}])(?:\d{{3}}\1)*\d{{3}}|\d\d?(?:,\d\d)+,\d{{3}}"
        if re.fullmatch(grouped, whole) and re.fullmatch(r"(?:\d{3}[ _])*\d*", fraction):
            return re.sub(r"\D", "", whole) + "." + re.sub(r"\D", "", fraction)
    return None


def _key(unit: str) -> str:
    """A unit without what varies between authors: case, spacing and the way of writing powers."""
    unit = re.sub(r"^Mm(?![a-z])", "megametre", unit)  # The one unit that its case decides.
    unit = re.sub(r"(?<=\w)[ .·⋅*](?=[a-z]+\^?-\d)", "\0", unit.casefold().replace(" per ", "/"))
    return re.sub(r"[ _^*]", "", unit).replace("\0", "*").removesuffix(".")


_SPELLINGS = {
    dimension: {
        _key(name) + plural: size
        for name, size in table.items()
        for plural in (("", "s", "es") if len(name) > 2 or name in ("hr", "yr") else ("",))
    }
    for dimension, table in _UNITS.items()
}


def _lookup(key: str, dimension: Dimension) -> Decimal | None:
    for spelt in (key, re.sub(r"\*([a-z]+)-(?:1|(\d))$", r"/\1\2", key)):  # "kg m-3" is "kg/m3".
        if spelt in _SPELLINGS[dimension]:
            return _SPELLINGS[dimension][spelt]
    match = _COMPOUND.fullmatch(key)
    if match is None:
        return None
    length, time = _lookup(match[1], "length"), _lookup(match[3] or match[6], "time")
    up, down = int(match[2] or 1), int(match[4] or match[7] or 1) + bool(match[5])
    if length is None or time is None or (up, down) != _POWERS.get(dimension):
        return None
    return _EXACT.divide(_EXACT.power(length, up), _EXACT.power(time, down))


@functools.lru_cache(maxsize=256)
def _size(unit: str, dimension: Dimension) -> Decimal:
    key = _key(unit)
    if re.match(r"[mM]M(?![a-zA-Z])", unit):
        raise QuantityError(f'{quoted(unit)} is ambiguous. Write "mm" or, for 1,000 km, "Mm".')
    if (size := _lookup(key, dimension)) is not None:
        return size
    for other in _UNITS:
        if _lookup(key, other) is not None:
            raise QuantityError(
                f"{quoted(unit)} is a unit of {other}, but this is {_NOUNS[dimension]}."
            )
    if dimension == "time" and unit.startswith(":"):
        raise QuantityError('A colon could mean minutes or hours. Write one unit, as in "90 s".')
    names = {_key(name): name for name in _UNITS[dimension]}
    if not names:
        raise QuantityError(f"This is a plain number. Remove {quoted(unit)}.")
    usual = {size: name for name, size in reversed(_UNITS[dimension].items())}
    close = spelling.closest(key, names)
    raise QuantityError(
        f"There is no unit {quoted(unit)}. "
        + (f'Did you mean "{names[close]}"? ' if close and len(close) > 1 else "")
        + f"Units of {dimension}: {', '.join(reversed(usual.values()))}."
    )
