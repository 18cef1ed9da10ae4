"""The add-ons that every flight has."""

from game.app.feature import Feature
from game.app.flight.briefing import Briefing
from game.app.flight.governor import Governor
from game.app.flight.hints import Hints
from game.app.flight.mouse_buttons import MouseButtons
from game.app.flight.sounds import Sounds
from game.app.flight.trip_page import TripPage

FLIGHT = Feature(add_ons=(Sounds, Governor, Hints, Briefing, MouseButtons, TripPage))
