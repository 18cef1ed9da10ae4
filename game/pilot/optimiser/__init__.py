"""Finds the fastest and the cheapest win that keys could fly, starting from any that win."""

from game.pilot.optimiser.model import Criterion
from game.pilot.optimiser.polish import KeyFlight
from game.pilot.optimiser.search import WORK, optimise

__all__ = ["WORK", "Criterion", "KeyFlight", "optimise"]
