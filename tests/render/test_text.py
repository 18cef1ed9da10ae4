import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.render.draw import text
from game.render.ui import theme

WHITE = (255, 255, 255)
ANYTHING = st.text(st.characters(), max_size=60)


def pixels(string, style=theme.BODY):
    return pygame.image.tobytes(text.render(string, style, WHITE, 1.0), "RGBA")


@given(ANYTHING)
@example("\0\ud800\u202e\n\t\u0301")
@example("\u200b")
@example("W" * 1_000_000)
def test_any_text_draws_as_one_line_of_the_measured_width(string):
    image = text.render(string, theme.BODY, WHITE, 1.0)
    assert image.width == text.width(string, theme.BODY, 1.0)
    assert image.height < 2 * theme.BODY.size


@given(ANYTHING, st.integers(80, 400))
def test_wrapped_and_shortened_text_fits(string, limit):
    lines = (
        *text.wrap(string, theme.BODY, 1.0, limit),
        text.shorten(string, theme.BODY, 1.0, limit),
    )
    assert all(text.width(line, theme.BODY, 1.0) <= limit + 2 for line in lines)  # Kerning.


def test_wrapping_breaks_at_spaces_and_loses_no_word():
    story = "Aim for where the moon will be, not where it is."
    lines = text.wrap(story, theme.BODY, 1.0, 150)
    assert len(lines) > 2
    assert " ".join(lines) == story


def test_text_past_the_last_line_ends_in_an_ellipsis():
    lines = text.wrap("word " * 100_000, theme.BODY, 1.0, 150, most=3)
    assert len(lines) == 3
    assert lines[-1].endswith("…")


@pytest.mark.parametrize("style", [theme.BODY, theme.TITLE, theme.FIGURE])
def test_greek_and_cyrillic_letters_are_not_boxes(style):
    assert len({pixels(letter, style) for letter in "ΔλΩЖяЦ"}) == 6


def test_other_scripts_fall_back_to_a_system_font():
    pygame.font.init()
    if not pygame.font.match_font("dejavusans"):
        pytest.skip("DejaVu Sans is not installed")
    assert len({pixels(letter) for letter in "אבש"}) == 3
