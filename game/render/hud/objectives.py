"""The top left of the HUD: the level's title and its list of objectives."""

from pygame import FRect

from game.level import Level
from game.render.draw.canvas import Pen, placed
from game.render.flight.frame import Frame
from game.render.hud.panel import Panel
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.theme import MARGIN, PADDING
from game.render.ui.wording import objective_text
from game.render.widgets import Ui
from game.sim.mission.state import Task
from game.sim.readout import Readout

_WIDTH, _INDENT = 330, 16
_MOST_TASKS, _MOST_IN_GROUPS, _MOST_BONUSES = 4, 6, 2
_TICK = [(-0.5, 0.02), (-0.14, 0.38), (0.5, -0.36)]


def objectives(ui: Ui, level: Level, frame: Frame, figures: Figures, endless: bool) -> Panel:
    readout, palette, room = frame.readout, ui.palette, _WIDTH - 2 * PADDING
    rows = []
    for task in _listed(readout, endless):
        words = objective_text(task.objective, readout.path.rails, figures, frame.options.altitudes)
        words = f"Bonus: {words}" if task.bonus and not task.depth else words
        rows.append((task, ui.lines(words, theme.BODY, room - 24 - _INDENT * task.depth, 2)))
    heights = [7 + 21 * max(len(lines), 1) for _, lines in rows]
    rect = FRect(MARGIN, MARGIN, _WIDTH, (75 if rows else 68) + sum(heights))

    def draw() -> None:
        ui.panel(rect)
        left, taken = rect.x + PADDING, 0.0
        system = "" if level.system_name == level.title else level.system_name
        kind = frame.caption or ("" if readout.objectives else "Free flight")
        caption = " · ".join(filter(None, (system, kind))).upper() or "MISSION"
        if endless or len(readout.objectives) > _MOST_TASKS:
            count, at = f"{readout.met}/{len(readout.objectives)}", (left + room, rect.y + 21)
            count = f"job {readout.met + 1}" if endless else count
            taken = ui.text(count, at, theme.FIGURE_SMALL, palette.dim, "right").w + 8
        ui.text(caption, (left, rect.y + 21), theme.CAPTION, palette.dim, limit=room - taken)
        ui.text(level.title, (left, rect.y + 45), theme.TITLE, limit=room)
        y = rect.y + 80
        for (task, lines), height in zip(rows, heights, strict=True):
            x = left + _INDENT * task.depth
            _bullet(ui, (x + 8, y), task)
            colour = palette.soft if task.bonus else palette.text
            for row, line in enumerate(lines):
                ink = colour if task.status == "open" else palette.dim
                ui.text(line, (x + 24, y + 21 * row), theme.BODY, ink)
            y += height

    return Panel(rect, draw, (rows, readout.met, len(readout.objectives), frame.caption))


def _listed(readout: Readout, endless: bool) -> list[Task]:
    """As many as fit, from just before the first that is open; and then the bonuses."""
    needed = [task for task in readout.tasks if not task.bonus]
    bonuses = sorted((t for t in readout.tasks if t.bonus), key=lambda t: t.status != "open")
    singles = (at for at, t in enumerate(needed) if t.status == "open" and not t.objective.parts)
    now = next(singles, len(needed))
    most = _MOST_IN_GROUPS if any(task.depth for task in needed) else _MOST_TASKS
    first, most = (now, 2) if endless else (max(min(now - 1, len(needed) - most), 0), most)
    return needed[first : first + most] + bonuses[:_MOST_BONUSES]


def _bullet(ui: Ui, at: tuple[float, float], task: Task) -> None:
    """A tick if it is met, a dot if it is open, else a ring. The ring fills during a hold."""
    canvas, palette = ui.canvas, ui.palette
    centre, radius = (at[0] * ui.scale, at[1] * ui.scale), 7 * ui.scale
    if task.status == "met":
        canvas.disc(centre, 1.12 * radius, palette.gold if task.bonus else palette.target)
        canvas.stroke(placed(_TICK, centre, (1, 0), radius), Pen(palette.panel, 2))
        return
    lit = palette.gold if task.bonus else palette.path
    canvas.circle(centre, 0.95 * radius, Pen(lit if task.status == "open" else palette.dim, 1.6))
    if task.status == "open":
        canvas.disc(centre, 0.48 * radius, lit)
    if task.held:
        canvas.gauge(centre, 1.1 * radius, task.held, Pen(palette.target, 3.4))
