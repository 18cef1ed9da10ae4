import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect

from game.render.ui import theme
from game.render.widgets import Ui


def blank(size=(200, 120), scale=1.0):
    return Ui(pygame.Surface(size), theme.Theme(scale))


@given(st.integers(1024, 3840), st.integers(600, 2160), st.floats(0.5, 2))
def test_every_window_has_room_for_every_layout_and_legible_text(width, height, asked):
    scale = theme.theme_for((width, height), asked).scale
    assert width / scale >= 1280 - 1e-6
    assert height / scale >= 720 - 1e-6
    assert theme.SMALL.size * scale >= 11


@pytest.mark.parametrize("scale", [0.8, 1, 2.4])
def test_a_box_has_soft_round_corners_at_any_scale(scale):
    ui = blank((480, 288), scale)
    ui.box(FRect(0, 0, 200, 120), (255, 255, 255))
    red = pygame.surfarray.array_red(ui.surface)[: round(200 * scale), : round(120 * scale)]
    radius = round(theme.RADIUS * scale)
    assert red.sum() / 255 == pytest.approx(red.size - (4 - 3.14159) * radius**2, abs=3)
    assert ((red > 30) & (red < 225)).sum() > 2 * radius


def test_only_known_names_become_key_caps():
    ui, keys = blank(), {"prograde": "W"}
    assert ui.keyed_width("{other} {0}", keys, theme.BODY) == pytest.approx(
        ui.width("{other} {0}", theme.BODY), abs=2
    )
    assert ui.keyed_width("{prograde}", keys, theme.BODY) < ui.width("{prograde}", theme.BODY) / 2


def test_medals_differ_without_their_colours():
    shapes = set()
    for medal in ("bronze", "silver", "gold", "author"):
        ui = blank()
        ui.medal((60, 60), medal, radius=30)
        face = pygame.mask.from_threshold(ui.surface, getattr(ui.palette, medal), (20, 20, 20))
        face.invert()
        shapes.add(len(face.connected_components(9)))
    assert len(shapes) == 4


@pytest.mark.parametrize("scale", [0.8, 1.0, 1.2, 2.4])
def test_words_on_one_line_share_a_baseline_whatever_their_tails(scale):
    ui = Ui(pygame.Surface((400, 200)), theme.Theme(scale))
    assert (
        len({ui.text(word, (0, 48), theme.PROMPT).y for word in ("Courier", "Campaign", "j")}) == 1
    )
