"""Two trips side by side: both routes, and a table of where time and fuel were won."""

from typing import NamedTuple

from pygame import FRect

from game.render.trip import ShownTrip, draw_trips, gains_text, section_name
from game.render.ui import theme
from game.render.ui.figures import NONE, Figures, lead_text, timer_text
from game.render.widgets import Ui
from game.runs.trip import Cost, Trip, gains

_PITCH, _COLUMN, _MOST_ROWS = 28, 108, 5
HEADS = ("Time", "Burning", "Coasting", "Δv")


class ComparisonRow(NamedTuple):
    """`saved` is what the first trip saved on the second."""

    name: str
    saved: Cost

    def cells(self, si: bool) -> list[tuple[str, float]]:
        """The first trip's lead under each of HEADS, as a timer shows one: less is better."""
        burning, coasting, delta_v = self.saved
        times = [(lead_text(-t) if t else NONE, -t) for t in (self.saved.ticks, burning, coasting)]
        fuel = f"{'−' if delta_v > 0 else '+'}{Figures(si).bare_speed(abs(delta_v))}"
        return [*times, (fuel, -delta_v) if abs(delta_v) > 1e-9 else (NONE, 0)]


def rows_of(trip: Trip, other: Trip) -> list[ComparisonRow]:
    """A row for each section, if there are several, and one for the whole."""
    saved, whole = gains(trip, other), Cost()
    for cost in saved.values():
        whole = whole.plus(cost)
    names = {section: section_name(section, saved) for section in saved}
    parts = [
        ComparisonRow(name[0].upper() + name[1:], saved[s]) for s, name in names.items() if name
    ]
    return [*parts, ComparisonRow("The whole run", whole)]


def totals_text(trip: Trip, si: bool) -> str:
    end, burns = trip.waypoints[-1], len(trip.burns)
    spent = Figures(si).speed(end.spent)
    return f"{timer_text(end.tick)}, {spent} in {burns} burn{'s' * (burns != 1)}"


def draw_comparison(ui: Ui, area: FRect, si: bool, first: ShownTrip, second: ShownTrip) -> None:
    ink, (*parts, whole) = ui.palette, rows_of(first.trip, second.trip)
    largest = sorted(parts, key=lambda row: -abs(row.saved.ticks))[:_MOST_ROWS]
    rows = [*(row for row in parts if row in largest), whole]
    lines = gains_text(first.trip, second.trip, si)
    y = area.bottom - _PITCH * (len(rows) + 1) - 22 * len(lines)
    named = [s._replace(name=f"{s.name[:24]}: {totals_text(s.trip, si)}") for s in (first, second)]
    draw_trips(ui, FRect(area.x, area.y, area.w, y - area.y - 18), si, named)
    edges = [area.right - _COLUMN * left for left in range(len(HEADS))][::-1]
    room = edges[0] - _COLUMN + 20 - area.x
    ui.text(f"{first.name} against {second.name}", (area.x, y), theme.LABEL, ink.dim, limit=room)
    for head, x in zip(HEADS, edges, strict=True):
        ui.text(head, (x, y), theme.LABEL, ink.dim, "right")
    for row in rows:
        y += _PITCH
        ui.rule(area.x, area.right, y - _PITCH / 2)
        ui.text(row.name, (area.x, y), theme.STRONG if row is whole else theme.BODY, limit=room)
        for (words, lead), x in zip(row.cells(si), edges, strict=True):
            colour = ink.danger if lead > 0 else ink.target if lead < 0 else ink.dim
            ui.text(words, (x, y), theme.FIGURE, colour, "right", limit=_COLUMN - 6)
    for number, line in enumerate(lines):
        ui.text(line, (area.x, y + 32 + 22 * number), theme.SMALL, ink.soft, limit=area.w)
