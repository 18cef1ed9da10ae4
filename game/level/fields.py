"""The kinds of value that the file formats are made of."""

import math
import re
import unicodedata
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, WithJsonSchema

from game import units
from game.files.jsonc import plain, quoted
from game.level.dates import looks_like_date, parse_date
from game.sim import components

FORMAT = 1
SMALLEST = 1 / units.LARGEST
MAX_NAME = 200
MAX_TEXT = 10_000
MAX_TURNS = 100_000
MAX_WARP = 1_000_000_000

_COLOURS = {
    "white": "f2f4f8", "grey": "a0a0aa", "gray": "a0a0aa", "black": "30323a", "red": "e0584a",
    "orange": "f09a4a", "yellow": "f5d76e", "green": "5fbf77", "cyan": "6fd6e0",
    "blue": "4a86e0", "purple": "a07ae0", "pink": "f09ac0", "brown": "a07850",
}  # fmt: skip
_NUMBER_OR_TEXT = {"type": ["number", "string"]}


def as_name(value: object) -> str:
    """A name in the one spelling that comparisons use. A body may be called 433."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"Expected a name in double quotes, not {quoted(value)}.")
    name = " ".join(unicodedata.normalize("NFC", plain(str(value)[: MAX_NAME + 1])).split())
    if not name or len(str(value)) > MAX_NAME:
        raise ValueError(f"A name has from 1 to {MAX_NAME} characters.")
    return name


def as_names(value: object) -> tuple[str, ...]:
    """One name, or the two of a pair."""
    if not isinstance(value, list):
        return (as_name(value),)
    if len(value) not in (1, 2):
        raise ValueError('Give one name, or two for the barycentre of a pair: ["A", "B"].')
    return tuple(map(as_name, value))


def as_word(value: object) -> object:
    """A keyword, such as a kind, whatever its letter case and the space around it."""
    return unicodedata.normalize("NFKC", value).strip().lower() if isinstance(value, str) else value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"Expected text in double quotes, not {quoted(value)}.")
    if len(value) > MAX_TEXT:
        raise ValueError(f"This text is longer than the limit of {MAX_TEXT:,} characters.")
    return unicodedata.normalize("NFC", "\n".join(map(plain, value.splitlines()))).strip()


def _si(info: ValidationInfo) -> bool:
    return bool(info.context and info.context["si"])


def _bounded(value: object, number: float, zero: bool) -> float:
    if number < 0 or (number == 0 and not zero):
        raise ValueError(
            f"This must be {'zero or more' if zero else 'positive'}, not {quoted(value)}."
        )
    if 0 < number < SMALLEST:
        raise ValueError(f"{quoted(value)} is too small: the limit is {SMALLEST:g}.")
    return number


def _quantity(dimension: units.Dimension) -> PlainValidator:
    return PlainValidator(lambda value, info: units.parse(value, dimension, _si(info)))


def _amount(dimension: units.Dimension, *, zero: bool = False) -> PlainValidator:
    def read(value: object, info: ValidationInfo) -> float:
        return _bounded(value, units.parse(value, dimension, _si(info)), zero)

    return PlainValidator(read)


def _vector(dimension: units.Dimension) -> PlainValidator:
    def read(value: object, info: ValidationInfo) -> tuple[float, ...]:
        if not isinstance(value, list) or len(value) not in (2, 3):
            raise ValueError("Expected two or three numbers: [x, y] or [x, y, z].")
        return (*(units.parse(part, dimension, _si(info)) for part in value), 0.0)[:3]

    return PlainValidator(read)


def _whole(value: object, least: int, most: int) -> int:
    number = units.parse(value, "number")
    if not (least <= number <= most and number.is_integer()):
        raise ValueError(f"Expected a whole number from {least} to {most:,}, not {quoted(value)}.")
    return int(number)


def whole(least: int, most: int) -> PlainValidator:
    """A validator of whole numbers in a range."""
    return PlainValidator(
        lambda value: _whole(value, least, most),
        json_schema_input_type=Annotated[
            int, WithJsonSchema({"type": ["integer", "string"], "minimum": least, "maximum": most})
        ],
    )


def _angle(value: object) -> float:
    angle = units.parse(value, "angle")
    if abs(angle) > MAX_TURNS * math.tau:
        raise ValueError(f"{quoted(value)} is more than {MAX_TURNS:,} turns. Write it below 360.")
    return angle


def _format(value: object) -> int:
    if (number := units.parse(value, "number")) != FORMAT:
        fix = "Update Twoburn to open it." if number > FORMAT else f'Write "format": {FORMAT}.'
        raise ValueError(f"This file is in format {number:g}; this release reads {FORMAT}. {fix}")
    return FORMAT


def _moment(value: object, info: ValidationInfo) -> float:
    """A time, or a Date."""
    return parse_date(value) if looks_like_date(value) else units.parse(value, "time", _si(info))


def _period(value: object, info: ValidationInfo) -> float:
    period = units.parse(value, "time", _si(info))
    if abs(period) < SMALLEST:
        raise ValueError("This is the time of one turn. For a body that stands still, remove it.")
    return period


def _flag(value: object) -> bool:
    if as_word(value) not in (True, False, "true", "false"):
        raise ValueError(f"Expected true or false, not {quoted(value)}.")
    return as_word(value) in (True, "true")


def _margin(value: object, info: ValidationInfo) -> tuple[float, float]:
    """A length and a share of the distance, of which one is zero."""
    relative = isinstance(value, str) and bool(re.search("[%％]|percent", value.lower()))
    size = units.parse(value, "ratio" if relative else "length", _si(info))
    size = _bounded(value, size, zero=False)
    return (0.0, size) if relative else (size, 0.0)


def _colour(value: object) -> components.Colour:
    if isinstance(value, list) and len(value) == 3:
        red, green, blue = (_whole(part, 0, 255) for part in value)
        return red, green, blue
    word = value.strip().lower() if isinstance(value, str) else ""
    digits = _COLOURS.get(word, word.removeprefix("#"))
    if not re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", digits):
        raise ValueError(
            f'{quoted(value)} is not a colour. Write "#3a7bd5", [58, 123, 213] or one of '
            f"{', '.join(_COLOURS)}."
        )
    red, green, blue = bytes.fromhex(digits if len(digits) == 6 else re.sub("(.)", r"\1\1", digits))
    return red, green, blue


def _rings(value: object) -> tuple[float, float] | None:
    if value is False:
        return None
    if isinstance(value, list) and len(value) == 2:
        inner, outer = (units.parse(part, "number") for part in value)
        if 1 <= inner < outer <= 20:
            return inner, outer
    raise ValueError("Give the inner and outer edge, from 1 to 20 radii of the body: [1.3, 2.2].")


def _list_of(item: dict[str, Any], least: int, most: int) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


_ANY = WithJsonSchema(_NUMBER_OR_TEXT)
_POSITIVE = WithJsonSchema({**_NUMBER_OR_TEXT, "exclusiveMinimum": 0})
_NOT_NEGATIVE = WithJsonSchema({**_NUMBER_OR_TEXT, "minimum": 0})
_VECTOR = WithJsonSchema(_list_of(_NUMBER_OR_TEXT, 2, 3))
_NAME = {"type": ["string", "integer"], "minLength": 1, "maxLength": MAX_NAME}
_COLOUR = [{"type": "string"}, _list_of({"type": "integer", "minimum": 0, "maximum": 255}, 3, 3)]
_Triple = tuple[float, float, float]

ANY_CASE = BeforeValidator(as_word)
Format = Annotated[int, PlainValidator(_format), WithJsonSchema({"const": FORMAT})]
Name = Annotated[str, PlainValidator(as_name), WithJsonSchema(_NAME)]
Names = Annotated[
    tuple[str, ...],
    PlainValidator(as_names),
    WithJsonSchema({"anyOf": [_NAME, _list_of(_NAME, 1, 2)]}),
]
Text = Annotated[
    str, PlainValidator(_text), WithJsonSchema({"type": "string", "maxLength": MAX_TEXT})
]
Colour = Annotated[components.Colour, PlainValidator(_colour), WithJsonSchema({"anyOf": _COLOUR})]
ColourOrNone = Annotated[
    components.Colour | None,
    PlainValidator(lambda value: None if value is False else _colour(value)),
    WithJsonSchema({"anyOf": [*_COLOUR, {"const": False}]}),
]
Rings = Annotated[
    tuple[float, float] | None,
    PlainValidator(_rings),
    WithJsonSchema({"anyOf": [_list_of(_NUMBER_OR_TEXT, 2, 2), {"const": False}]}),
]
Seed = Annotated[int, whole(0, 0xFFFFFFFF)]
Warp = Annotated[int, whole(1, MAX_WARP)]
Tolerance = Annotated[tuple[float, float], PlainValidator(_margin), _POSITIVE]
Constant = Annotated[float, _amount("number"), _POSITIVE]
Eccentricity = Annotated[float, _amount("ratio", zero=True), _NOT_NEGATIVE]
Angle = Annotated[float, PlainValidator(_angle), _ANY]
Length = Annotated[float, _amount("length"), _POSITIVE]
LengthOrZero = Annotated[float, _amount("length", zero=True), _NOT_NEGATIVE]
SignedLength = Annotated[float, _quantity("length"), _ANY]
Time = Annotated[float, _amount("time"), _POSITIVE]
TimeOrZero = Annotated[float, _amount("time", zero=True), _NOT_NEGATIVE]
Moment = Annotated[float, PlainValidator(_moment), _ANY]
CalendarDate = Annotated[float, PlainValidator(parse_date), WithJsonSchema({"type": "string"})]
Period = Annotated[float, PlainValidator(_period), _ANY]
Flag = Annotated[bool, PlainValidator(_flag), WithJsonSchema({"type": "boolean"})]
Density = Annotated[float, _amount("density"), _POSITIVE]
Drag = Annotated[float, _amount("drag", zero=True), _NOT_NEGATIVE]
RealTime = Annotated[
    float,
    PlainValidator(lambda value: _bounded(value, units.parse(value, "time"), zero=False)),
    _POSITIVE,
]
Mass = Annotated[float, _amount("mass", zero=True), _NOT_NEGATIVE]
Mu = Annotated[float, _amount("mu"), _POSITIVE]
MuOrZero = Annotated[float, _amount("mu", zero=True), _NOT_NEGATIVE]
Speed = Annotated[float, _amount("speed"), _POSITIVE]
SpeedOrZero = Annotated[float, _amount("speed", zero=True), _NOT_NEGATIVE]
SignedSpeed = Annotated[float, _quantity("speed"), _ANY]
Acceleration = Annotated[float, _amount("acceleration"), _POSITIVE]
Position = Annotated[_Triple, _vector("length"), _VECTOR]
Velocity = Annotated[_Triple, _vector("speed"), _VECTOR]
