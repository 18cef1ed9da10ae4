"""The add-ons that every flight has."""

from game.app.feature import Feature
from game.app.flight.briefing import Briefing
from game.app.flight.governor import Governor
from game.app.flight.sounds import Sounds

FLIGHT = Feature(add_ons=(Sounds, Governor, Briefing))
