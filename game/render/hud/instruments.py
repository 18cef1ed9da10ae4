"""The bottom corners of the HUD: the orbit and the fuel."""

import math
from collections.abc import Mapping

from pygame import FRect

from game.planning.approach import countdowns, periapsis_ahead
from game.render.flight.frame import Frame
from game.render.hud.panel import Panel
from game.render.ui import theme
from game.render.ui.figures import NONE, Figures
from game.render.ui.theme import MARGIN, PADDING
from game.render.widgets import Ui
from game.sim.mission.score_attack import ScoreAttack
from game.sim.mission.targets import OrbitTarget
from game.sim.physics.conditions import INCLINATION_TOLERANCE
from game.sim.readout import Readout

_ESCAPE_MARK = 0.93  # where escape velocity is along the speed bar
LOW_FUEL = 0.1


def orbit(ui: Ui, frame: Frame, figures: Figures) -> Panel:
    readout, palette, altitudes = frame.readout, ui.palette, frame.options.altitudes
    rect = FRect(MARGIN, ui.rect.bottom - MARGIN - 192, 372, 192)
    left, right = rect.x + PADDING, rect.right - PADDING

    def draw() -> None:
        ui.panel(rect)
        caption = "ORBIT  ·  ALTITUDES" if altitudes else "ORBIT  ·  FROM THE CENTRE"
        taken = ui.text(caption, (left, rect.y + 24), theme.CAPTION, palette.dim)
        name, room = readout.primary_name or "Deep space", right - taken.right - 12
        ui.text(name, (right, rect.y + 23), theme.STRONG, align="right", limit=room)
        for y, apsis in ((rect.y + 57, "Apoapsis"), (rect.y + 89, "Periapsis")):
            _apsis(ui, readout, figures, altitudes, apsis, FRect(left, y, right - left, 0))
        _speed(ui, readout, figures, FRect(left, rect.y + 150, right - left, 8))

    return Panel(rect, draw, unchanging_images=True)


def _orbit_wanted(readout: Readout) -> OrbitTarget | None:
    target = readout.objective.target if readout.objective else None
    return target if isinstance(target, OrbitTarget) else None


def _apsis(
    ui: Ui, readout: Readout, figures: Figures, altitudes: bool, name: str, row: FRect
) -> None:
    palette, conic, goal = ui.palette, readout.orbit, _orbit_wanted(readout)
    high = name == "Apoapsis"
    to_periapsis, to_apoapsis, to_leave = countdowns(readout)
    distance = conic.apoapsis if high else periapsis_ahead(readout)
    wait = to_apoapsis if high else to_periapsis
    value = figures.distance(distance - altitudes * readout.radius)
    note = (
        "circular"
        if conic.circular
        else f"in {figures.duration(wait)}"
        if wait < math.inf
        else NONE
    )
    colour = palette.text
    if goal and goal.centre == readout.primary:
        band = goal.apoapsis if high else goal.periapsis
        if band and band.holds(distance):
            colour, name = palette.target, f"{name} ✓"
    leg = readout.forecast.legs[0] if readout.forecast.legs else None
    if readout.outcome == "crashed":
        note = NONE
    if distance == math.inf:
        value = "escape" if readout.mu else NONE
    if high and to_leave < wait:
        name, value = f"Leaves {readout.primary_name}"[:22], ""
        note = f"in {figures.duration(to_leave)}"
    elif leg and leg.ending == "impact" and not high:
        colour, name, value = palette.danger, "Impact", ""
        note = f"in {figures.duration(leg.end - readout.time)}"
    ui.text(name, row.topleft, theme.BODY, palette.path if colour == palette.text else colour)
    edge = ui.text(note, (row.right, row.y + 1), theme.FIGURE_SMALL, palette.dim, "right").x
    edge = min(edge - 10, row.right - 108)
    roomy = ui.width(value, theme.FIGURE_MEDIUM) < edge - row.x - ui.width(name, theme.BODY) - 6
    ui.text(value, (edge, row.y), theme.FIGURE_MEDIUM if roomy else theme.FIGURE, colour, "right")


def _speed(ui: Ui, readout: Readout, figures: Figures, bar: FRect) -> None:
    """The speed on a bar that has marks at circular and escape velocity."""
    palette, conic, y = ui.palette, readout.orbit, bar.y - 19
    name = ui.text("Speed", (bar.x, y), theme.SMALL, palette.dim)
    ui.text(figures.speed(readout.speed), (name.right + 7, y), theme.FIGURE)
    if not conic.escape_velocity:
        return
    escape = figures.speed(conic.escape_velocity)
    value = ui.text(escape, (bar.right, y), theme.FIGURE, palette.danger, "right")
    ui.text("Escape", (value.x - 8, y), theme.SMALL, palette.dim, "right")
    per_speed = _ESCAPE_MARK / conic.escape_velocity
    ui.bar(bar, readout.speed * per_speed, palette.path)
    circular = bar.x + bar.w * conic.circular_velocity * per_speed
    ui.box(FRect(circular - 1, bar.y - 3, 2, bar.h + 6), palette.text, radius=1)
    ui.box(
        FRect(bar.x + bar.w * _ESCAPE_MARK - 1, bar.y - 5, 2, bar.h + 10), palette.danger, radius=1
    )
    ui.text("circular", (circular, bar.y + 24), theme.NOTE, palette.dim, "centre")
    goal, degrees = _orbit_wanted(readout), math.degrees(conic.inclination)
    wanted = goal.inclination if goal else None
    if wanted is not None:
        tilt = f"tilt {degrees:.1f}°, target {math.degrees(wanted):.1f}°"
        met = abs(conic.inclination - wanted) <= INCLINATION_TOLERANCE
        ui.text(tilt, (bar.x, bar.y + 24), theme.SMALL, palette.target if met else palette.text)
    elif degrees >= 0.05:
        ui.text(f"tilt {degrees:.1f}°", (bar.x, bar.y + 24), theme.NOTE, palette.dim)


def fuel_area(window: FRect) -> FRect:
    return FRect(window.right - MARGIN - 320, window.bottom - MARGIN - 120, 320, 120)


def fuel(
    ui: Ui,
    medals: Mapping[str, float],
    readout: Readout,
    figures: Figures,
    ideal: float | None,
    attack: ScoreAttack | None,
) -> Panel:
    """Each medal's pip sits where the bar will end if the run uses just that much."""
    palette, remaining, spent = ui.palette, readout.delta_v_left, readout.delta_v_spent
    tank = remaining + spent
    if attack:
        tank, spent = attack.tank, spent - attack.spent_before
    pips = {name: most for name, most in medals.items() if most <= tank < math.inf}
    rect = fuel_area(ui.rect)
    left, right = rect.x + PADDING, rect.right - PADDING

    def draw() -> None:
        share = remaining / tank if 0 < tank < math.inf else float(tank > 0)
        low = share < LOW_FUEL
        ui.panel(rect)
        caption, colour = ("Δv LOW", palette.danger) if low else ("Δv LEFT", palette.dim)
        ui.text(caption, (left, rect.y + 25), theme.CAPTION, colour)
        ui.text(figures.speed(remaining), (right, rect.y + 28), theme.FIGURE_LARGE, align="right")
        bar = FRect(left, rect.y + 56, right - left, 10)
        ui.bar(bar, share, palette.danger if low else palette.plan)
        edge = -math.inf
        for name, most in reversed(pips.items()):
            x = bar.x + bar.w * (1 - most / tank)
            ui.box(FRect(x - 0.5, bar.y, 1, bar.h), palette.panel, radius=0)
            edge = min(max(x, edge + 14, bar.x + 6), bar.right)
            ui.medal((edge, bar.bottom + 12), name if spent <= most else None, 6)
        note = f"used {figures.bare_speed(spent)}"
        if ideal is not None:
            note = f"ideal {figures.bare_speed(ideal)} · {note}"
        ui.text(note, (right, rect.bottom - 22), theme.FIGURE_SMALL, palette.dim, "right")

    return Panel(rect, draw, unchanging_images=True)
