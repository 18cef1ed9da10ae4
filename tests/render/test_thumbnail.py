import numpy as np
import pygame
import pytest

from game.level import load_level
from game.render.ui.theme import STANDARD
from game.render.ui.thumbnail import thumbnail
from tests.render.flights import level

SIZE = (230, 190)


def radii(surface, colour):
    """How far from the middle the solid pixels of about that colour are."""
    alike = np.abs(pygame.surfarray.array3d(surface).astype(int) - colour).max(axis=2) < 12
    x, y = np.nonzero(alike & (pygame.surfarray.array_alpha(surface) > 120))
    return np.hypot(x - 115, y - 95)


@pytest.mark.parametrize(("start", "rising"), [("10000 km", True), ("90000 km", False)])
def test_the_amber_transfer_joins_the_start_to_the_goal(start, rising):
    picture = thumbnail(level({"around": "Earth", "semi_major_axis": start}), SIZE)
    first, goal = (np.median(radii(picture, c)) for c in (STANDARD.path, STANDARD.target))
    way = radii(picture, STANDARD.plan)
    assert (goal > first) == rising
    assert (way.min(), way.max()) == pytest.approx(sorted([first, goal]), abs=3)


@pytest.mark.parametrize("name", ["sol", "halcyon", "kepler-16", "jupiter"])
def test_a_system_fits_its_card_on_a_clear_ground(name):
    alpha = pygame.surfarray.array_alpha(thumbnail(load_level(name), SIZE))
    assert alpha.max() == 255
    assert not alpha[[0, -1]].any() and not alpha[:, [0, -1]].any()


def test_a_thumbnail_is_made_once():
    mission = level()
    assert thumbnail(mission, SIZE) is thumbnail(mission, SIZE)
