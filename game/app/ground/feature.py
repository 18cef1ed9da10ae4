"""Prompts, sounds and verdicts near the ground, in the air and at a station."""

from game.app.feature import Feature
from game.app.ground.add_on import CloseQuarters

GROUND = Feature(add_ons=(CloseQuarters,))
