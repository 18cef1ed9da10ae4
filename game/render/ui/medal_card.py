"""One figure of a result, with the medal that it earned and the ladder of limits."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from pygame import FRect, Vector2

from game.render.draw.canvas import Pen
from game.render.ui import theme
from game.render.widgets import Ui

_HEAD, _RUNG = 98, 22
_MEDAL = 21  # its radius
_POP, _RAYS = 0.25, 0.9  # s


@dataclass(slots=True)
class Score:
    """A large figure, with a `note` under it. `limits` are each medal's, in words, best first."""

    label: str
    figure: str
    note: str = ""
    medal: str | None = None
    limits: Mapping[str, str] = field(default_factory=dict)

    @property
    def height(self) -> float:
        return _HEAD + _RUNG * len(self.limits) + 8 * bool(self.limits)


def draw_score(ui: Ui, score: Score, rect: FRect, medal_age: float) -> None:
    """`medal_age` is the seconds since the medal was revealed; it is negative before."""
    palette, medal = ui.palette, score.medal if medal_age > 0 else None
    colour = getattr(palette, medal) if medal else palette.dim
    ui.box(rect, palette.raised, theme.mix(palette.border, colour, 0.7 if medal else 0), radius=10)
    x, width = rect.x + 14, rect.w - 28
    label = ui.text(score.label, (x, rect.y + 20), theme.CAPTION, palette.dim)
    if medal:
        ui.text(medal.upper(), (label.right + 8, rect.y + 20), theme.CAPTION, colour)
    fits = ui.width(score.figure, theme.FIGURE_LARGE) <= width
    ui.text(
        score.figure, (x, rect.y + 52), theme.FIGURE_LARGE if fits else theme.FIGURE, limit=width
    )
    ui.text(score.note, (x, rect.y + 80), theme.NOTE, palette.dim, limit=width)
    _draw_ladder(ui, score, medal, FRect(x, rect.y + _HEAD + _RUNG / 2, width, 0))
    if medal:
        _draw_medal(ui, medal, Vector2(rect.right - _MEDAL + 2, rect.y + 10), medal_age)


def _draw_ladder(ui: Ui, score: Score, medal: str | None, row: FRect) -> None:
    """The medals held are filled in, and the next one up stands out."""
    names = list(score.limits)
    held = names.index(medal) if medal in names else len(names)
    for rung, (name, limit) in enumerate(score.limits.items()):
        y, ink = row.y + rung * _RUNG, ui.palette.text if rung == held - 1 else ui.palette.dim
        ui.medal((row.x + 6, y), name if rung >= held else None, 6)
        taken = ui.text(name.capitalize(), (row.x + 20, y), theme.SMALL, ink)
        ui.text(
            limit, (row.right, y), theme.FIGURE_SMALL, ink, "right", row.right - taken.right - 4
        )


def _draw_medal(ui: Ui, medal: str, at: Vector2, age: float) -> None:
    """It drops into place, in a burst of rays."""
    age = math.inf if ui.theme.reduced_motion else age
    if age < _RAYS and ui.buffer.has_pixels:
        spent, canvas = age / _RAYS, ui.canvas
        pen = Pen(getattr(ui.palette, medal), 2.2, (1 - spent) ** 2, halo=0.3)
        for degrees in range(0, 360, 24):
            way = Vector2(_MEDAL + 52 * (1 - (1 - spent) ** 3), 0).rotate(degrees)
            canvas.stroke([tuple((at + way * share) * ui.scale) for share in (1, 1.3)], pen)
    ui.dot((at.x, at.y), _MEDAL + 3, ui.palette.panel)
    ui.medal((at.x, at.y), medal, _MEDAL * (1 + 1.4 * max(0, 1 - age / _POP) ** 2))
