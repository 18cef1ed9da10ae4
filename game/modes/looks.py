"""Faces for invented planets."""

from typing import Any

from game.sim.dice import Dice

# The kind, the colour and the colour of the air.
_LOOKS = (
    ("earthlike", "#3a7bd5", "#6fb4ff"),
    ("earthlike", "#1f9aa0", "#8fe6e0"),
    ("desert", "#d09058", "#f0b890"),
    ("gas", "#7f74d8", "#b8b0ff"),
    ("icy", "#b8d8ea", "#d8f0ff"),
    ("gas", "#d8a868", "#ffe0b0"),
)


def any_look(dice: Dice) -> dict[str, Any]:
    """Keys to add to a body."""
    kind, colour, air = dice.pick(_LOOKS)
    return {"color": colour, "appearance": {"kind": kind, "atmosphere": air}}
