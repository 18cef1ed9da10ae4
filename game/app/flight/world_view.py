"""A view of a flying world."""

from game.render.flight.view import FlightView

WorldView = FlightView
