"""Random missions from a seed, the same on every machine."""

from game.modes.generator.missions import KINDS, Generated, generate

__all__ = ["KINDS", "Generated", "generate"]
