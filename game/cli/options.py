"""Reads the kinds of value that several commands take."""

import re

import click

from game import units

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
