"""The panel that takes the orbit's place on the way down, and what it shares with docking."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.pilot.proximity.ahead import Contact, DiveAhead, heat_of
from game.pilot.proximity.zones import LocalMotion
from game.render.draw import text
from game.render.draw.clip import Point
from game.render.ground.heat import heat_colour, outcome_of
from game.render.hud.panel import Panel
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.figures import NONE, Figures
from game.render.ui.theme import MARGIN, PADDING, Colour
from game.render.widgets import Ui
from game.sim.readout import Readout

_WIDTH, _PITCH = 372, 30
_BRAKE_BAR = 10.0  # real seconds at 1x that a full bar stands for
_BRAKE_NOW = 0.5
_COMPASS = {
    "prograde": (0, -1),
    "retrograde": (0, 1),
    "radial_in": (-1, 0),
    "radial_out": (1, 0),
}


class Row(NamedTuple):
    name: str
    value: str
    colour: Colour
    note: str = ""


class Gauge(NamedTuple):
    name: str
    value: str
    share: float
    colour: Colour


def panel(ui: Ui, caption: str, name: str, rows: Sequence[Row], gauge: Gauge) -> Panel:
    height = 102 + _PITCH * len(rows)
    rect = FRect(MARGIN, ui.rect.bottom - MARGIN - height, _WIDTH, height)
    left, right, palette = rect.x + PADDING, rect.right - PADDING, ui.palette

    def draw() -> None:
        ui.panel(rect)
        taken = ui.text(caption, (left, rect.y + 24), theme.CAPTION, palette.dim)
        ui.text(name, (right, rect.y + 23), theme.STRONG, None, "right", right - taken.right - 12)
        for number, row in enumerate(rows):
            y = rect.y + 56 + number * _PITCH
            ui.text(row.name, (left, y), theme.BODY, palette.path)
            ui.text(row.value, (right - 84, y), theme.FIGURE_MEDIUM, row.colour, "right")
            ui.text(row.note, (right, y + 1), theme.FIGURE_SMALL, palette.dim, "right")
        ui.text(gauge.name, (left, rect.bottom - 42), theme.LABEL, gauge.colour)
        ui.text(gauge.value, (right, rect.bottom - 42), theme.FIGURE, gauge.colour, "right")
        ui.bar(FRect(left, rect.bottom - 25, right - left, 8), gauge.share, gauge.colour)

    return Panel(rect, draw, unchanging_images=True)


def fine_speed(figures: Figures, speed: float) -> str:
    return f"{speed:.2f} m/s" if figures.si and speed < 2 else figures.speed(speed)


def speed_row(
    ui: Ui, figures: Figures, name: str, speed: float, ways: tuple[str, str], safe: bool
) -> Row:
    """`ways` are the words for a positive and a negative speed."""
    value = fine_speed(figures, abs(speed))
    way = ways[speed < 0] if value.strip("0. m/s") else ""
    return Row(name, value, ui.palette.target if safe else ui.palette.text, way)


def landing(
    ui: Ui,
    figures: Figures,
    readout: Readout,
    motion: LocalMotion,
    contact: Contact | None,
    second: float,
) -> Panel:
    """`second` is the mission time of a real second at 1x."""
    (across, up, out), safe, palette = motion.velocity, motion.safe_speed, ui.palette
    rows = [
        Row("Height", figures.distance(motion.offset[1]), palette.text),
        speed_row(ui, figures, "Vertical speed", up, ("up", "down"), abs(up) <= safe),
        speed_row(ui, figures, "Ground speed", across, ("right", "left"), abs(across) <= safe),
    ]
    if not motion.planar:
        rows.append(speed_row(ui, figures, "Drift", out, ("toward", "away"), abs(out) <= safe))
    if up > safe and readout.orbit.apoapsis < math.inf:
        top = figures.distance(readout.orbit.apoapsis - readout.radius)
        wait = f"in {figures.duration(readout.orbit.to_apoapsis)}"
        rows.append(Row("Apoapsis", top, palette.text, wait))
    elif contact:
        colour = palette.target if contact.gentle else palette.danger
        wait = f"in {figures.duration(contact.time - readout.time)}"
        rows.append(Row("Touchdown", figures.speed(contact.speed), colour, wait))
    else:
        rows.append(Row("Touchdown", NONE, palette.dim))
    caption = "LANDED" if readout.landed else f"LANDS AT UP TO {figures.speed(safe)}"
    gauge = braking_gauge(ui, figures, readout, motion, contact, second)
    return panel(ui, caption, readout.primary_name, rows, gauge)


def dive(
    ui: Ui, figures: Figures, readout: Readout, motion: LocalMotion, ahead: DiveAhead
) -> Panel:
    palette, heat = ui.palette, heat_of(readout.path, readout.time)
    wait = f"in {figures.duration(ahead.leg.end - readout.time)}"
    after = palette.danger if ahead.leg.ending in ("burn_up", "impact") else palette.text
    rows = [
        Row("Height", figures.distance(motion.offset[1]), palette.text),
        speed_row(ui, figures, "Vertical speed", motion.velocity[1], ("up", "down"), False),
        Row("Airspeed", figures.speed(motion.speed), palette.text),
        Row("Then", outcome_of(ahead, figures), after, wait),
    ]
    name = "Heat" if readout.path.hull.max_drag < math.inf else "Drag"
    peak = (
        f", up to {ahead.peak:.0%}" if motion.velocity[1] < 0 and ahead.peak > heat + 0.01 else ""
    )
    gauge = Gauge(name, f"{heat:.0%}{peak}", heat, heat_colour(palette, heat))
    return panel(ui, "THROUGH THE AIR", readout.primary_name, rows, gauge)


def braking_gauge(
    ui: Ui,
    figures: Figures,
    readout: Readout,
    motion: LocalMotion,
    contact: Contact | None,
    second: float,
) -> Gauge:
    palette = ui.palette
    if readout.landed:
        return Gauge("On the ground", "", 1.0, palette.target)
    if contact is None:
        return Gauge("Last moment to brake", NONE, 0.0, palette.dim)
    if contact.gentle:
        return Gauge("Safe to touch down", "", 1.0, palette.target)
    wait = (contact.brake_time - readout.time) / second
    if wait < _BRAKE_NOW:
        return Gauge("Brake now!", "", 0.0, palette.danger)
    clock = figures.duration(wait * second)
    if figures.si and wait * second < 10:
        clock = f"{wait * second:.1f} s"
    return Gauge("Last moment to brake", f"in {clock}", wait / _BRAKE_BAR, palette.plan)


def draw_compass(stage: Stage, at: Point, reach: float, keys: Mapping[str, str]) -> None:
    """The name of each key, on the side that it pushes toward. `reach` is in pixels."""
    for action, (x, y) in _COMPASS.items():
        if key := keys.get(action):
            spot = (at[0] + x * reach, at[1] + y * reach)
            image = text.render(key, theme.LABEL, stage.palette.path, stage.scale)
            radius = math.hypot(*image.size) / 2
            stage.canvas.disc(spot, radius, stage.palette.panel, 0.55)
            stage.canvas.stamp(image, spot)
            stage.labels.keep_clear(spot, radius)
