"""Reads the kinds of value that several commands take."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import click

from game import spelling, units
from game.files.jsonc import quoted

T = TypeVar("T")

_SIDES = (64, 8192)  # pixels


def size(context: click.Context, option: click.Parameter, value: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", value)
    if not found or not all(_SIDES[0] <= int(side) <= _SIDES[1] for side in found.groups()):
        raise click.BadParameter(
            f"write it as 1600x900, with each side from {_SIDES[0]} to {_SIDES[1]}."
        )
    return int(found[1]), int(found[2])


def quantity(text: str, dimension: units.Dimension, si: bool, option: str) -> float:
    try:
        return units.parse(text, dimension, si)
    except units.QuantityError as error:
        raise click.BadParameter(str(error), param_hint=option) from None


def png(context: click.Context, option: click.Parameter, value: Path | None) -> Path | None:
    if value and value.suffix.lower() != ".png":
        raise click.BadParameter("the picture is a PNG, so end its name with .png.")
    return value


def named(name: str, bodies: Mapping[str, T], option: str) -> T:
    """The body with a name, in any case of letters."""
    folded = {key.casefold(): key for key in bodies}
    if name in bodies or name.casefold() in folded:
        return bodies[name if name in bodies else folded[name.casefold()]]
    fix = spelling.suggestion(name, bodies)
    raise click.BadParameter(f"There is no body {quoted(name)}. {fix}", param_hint=option)
