"""The bar that says what to do next, with keys drawn as key caps."""

import functools
from collections.abc import Mapping

from pygame import FRect, Surface

from game.render.draw import text
from game.render.flight.frame import Frame
from game.render.hud.panel import Panel
from game.render.ui import theme
from game.render.ui.theme import MARGIN, PADDING, Theme
from game.render.widgets import Ui, key_names

_PITCH = 28
_MOST_LINES = 4
_MOST_WORDS = 80
_WIDEST = 760


def prompt(ui: Ui, frame: Frame, left: float, right: float) -> Panel:
    """Centred in the window if it can be, and always between `left` and `right`."""
    room = min(right - left, _WIDEST) - 2 * PADDING
    named = tuple(
        (name, frame.keys[name]) for name in key_names(frame.prompt) if name in frame.keys
    )
    lines, width = _laid_out(frame.prompt, named, room, ui.theme)
    rect = FRect(0, 0, width, 20 + _PITCH * len(lines))
    rect.midbottom = (ui.rect.centerx, ui.rect.bottom - MARGIN)
    rect.x = max(min(rect.x, right - width), left)
    palette = ui.palette
    urgent = {"burn": palette.plan, "release": palette.target, "danger": palette.danger}
    border = urgent.get(frame.cue.phase) if frame.cue else None

    def draw() -> None:
        ui.panel(rect, border or theme.mix(palette.path, palette.panel, 0.55))
        for row, line in enumerate(lines):
            at = (rect.centerx, rect.y + 10 + _PITCH * (row + 0.5))
            ui.keyed_text(line, frame.keys, at, align="centre")

    return Panel(rect, draw, (lines, border, named))


@functools.lru_cache(maxsize=8)
def _laid_out(
    words: str, labels: tuple[tuple[str, str], ...], room: float, look: Theme
) -> tuple[list[str], float]:
    """The lines, and the width of the panel that holds them."""
    ui, keys = Ui(Surface((0, 0)), look), dict(labels)
    lines = _wrapped(ui, words, keys, room)
    return lines, max(ui.keyed_width(line, keys, theme.PROMPT) for line in lines) + 2 * PADDING


def _wrapped(ui: Ui, words: str, keys: Mapping[str, str], room: float) -> list[str]:
    lines = [""]
    for word in words.split()[:_MOST_WORDS]:
        # A script without spaces comes as one long word.
        for piece in ui.lines(word, theme.PROMPT, room, _MOST_LINES):
            longer = f"{lines[-1]} {piece}".lstrip()
            if not lines[-1] or ui.keyed_width(longer, keys, theme.PROMPT) <= room:
                lines[-1] = longer
            else:
                lines.append(piece)
    if len(lines) > _MOST_LINES:
        last = lines[_MOST_LINES - 1] + "…"
        lines[_MOST_LINES - 1 :] = [text.shorten(last, theme.PROMPT, ui.scale, room * ui.scale)]
    return lines
