"""Finds the fastest and the cheapest win that keys could fly, starting from any that win."""

from game.pilot.optimiser.itineraries import other_routes, sooner_routes
from game.pilot.optimiser.key_flights import KeyFlight
from game.pilot.optimiser.model import Criterion
from game.pilot.optimiser.search import WORK, optimise
from game.pilot.optimiser.stages import FlightStage

__all__ = [
    "WORK",
    "Criterion",
    "FlightStage",
    "KeyFlight",
    "optimise",
    "other_routes",
    "sooner_routes",
]
