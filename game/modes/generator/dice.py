"""Moved to `game.sim.dice`."""

from game.sim.dice import Dice as Dice
