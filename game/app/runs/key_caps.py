"""A key cap that lights up."""

from pygame import FRect

from game.render.draw.clip import Point
from game.render.ui import theme
from game.render.widgets import Ui


def draw_key(ui: Ui, label: str, at: Point, lit: bool) -> FRect:
    """Its left edge has its middle `at`."""
    cap = ui.key(label, at, ui.palette.dim)
    if lit:
        ui.box(cap.inflate(0, 2), ui.palette.plan, radius=5)
        ui.text(label, cap.center, theme.KEY, ui.palette.panel, "centre")
    return cap
