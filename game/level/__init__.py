"""From JSON to a World."""

from game.level.level import Burn, Level, Medals, Prompt
from game.level.loader import check_level, level_from_document, load_level
from game.level.plan import load_plan
from game.level.problems import LevelError, Problem

__all__ = [
    "Burn",
    "Level",
    "LevelError",
    "Medals",
    "Problem",
    "Prompt",
    "check_level",
    "level_from_document",
    "load_level",
    "load_plan",
]
