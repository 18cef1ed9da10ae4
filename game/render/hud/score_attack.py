"""The HUD of a score attack, in place of the timer: the clock, the score and the multiplier."""

from pygame import FRect

from game.render.courier.board import chosen_job
from game.render.flight.frame import Frame
from game.render.hud.panel import Panel
from game.render.ui import theme
from game.render.ui.theme import MARGIN, PADDING, Colour, Palette
from game.render.widgets import Ui
from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.pay import par_of
from game.sim.courier.state import Courier
from game.sim.mission.score_attack import CLEAN, HURRY, SLOPPY, Delivery, ScoreAttack, efficiency_of
from game.sim.readout import Readout

_METER_END = 100 / 65  # times the ideal delta-v


def receipt(delivery: Delivery, palette: Palette) -> tuple[str, Colour]:
    """What a delivery paid, as a call-out."""
    seconds = round(delivery.ticks / TICKS_PER_SECOND)
    words = f"+{delivery.points:,} · {delivery.efficiency}% efficient"
    words += f" · +{seconds} s" if seconds else ""
    return words, _grade(delivery.efficiency, palette)


def _grade(efficiency: int, palette: Palette) -> Colour:
    if efficiency >= CLEAN:
        return palette.target
    return palette.plan if efficiency >= SLOPPY else palette.danger


def job_ideal(attack: ScoreAttack, courier: Courier | None, readout: Readout) -> float | None:
    """The delta-v that is 100% efficient for the job in hand, if it is known which that is."""
    if courier is None:
        return attack.fare.ideal
    job = chosen_job(courier, readout)
    return par_of(job) if job else None


def scoreboard(ui: Ui, attack: ScoreAttack, frame: Frame, ideal: float | None = None) -> Panel:
    ideal = attack.fare.ideal if attack.fares else ideal
    readout, palette, rows = frame.readout, ui.palette, frame.timer_rows[:3]
    top = 184 if ideal else 126  # of the rows
    rect = FRect(ui.rect.right - MARGIN - 280, MARGIN, 280, top + 25 * len(rows))
    left, right = rect.x + PADDING, rect.right - PADDING

    def draw() -> None:
        ticks = max(attack.deadline - readout.ticks, 0)
        short = ticks < HURRY
        ui.panel(rect, palette.danger if short else None)
        caption, colour = ("HURRY", palette.danger) if short else ("CLOCK", palette.dim)
        ui.text(caption, (left, rect.y + 35), theme.CAPTION, colour)
        clock, colour = f"{ticks / TICKS_PER_SECOND:.1f}", colour if short else palette.text
        ui.text(clock, (right, rect.y + 35), theme.TIMER, colour, "right")

        chip = FRect(left, rect.y + 68, 58, 38)
        lit = attack.multiplier > 1
        ui.box(chip, palette.gold if lit else palette.raised, radius=8)
        ink = palette.panel if lit else palette.dim
        ui.text(f"×{attack.multiplier}", chip.center, theme.TITLE, ink, "centre")
        score = f"{attack.score:,}"
        style = theme.TIMER if len(score) < 8 else theme.FIGURE_LARGE
        ui.text(score, (right, chip.centery), style, palette.gold, "right", right - chip.right)

        if ideal:
            used = readout.delta_v_spent - attack.spent_before
            _draw_meter(ui, attack, ideal, used, FRect(left, rect.y + 150, right - left, 8))
        for index, row in enumerate(rows):
            y = rect.y + top + 2 + 25 * index
            value = ui.text(row.value, (right, y), theme.FIGURE_SMALL, align="right", limit=150)
            ui.text(row.name, (left, y), theme.SMALL, row.colour, limit=value.x - left - 6)

    return Panel(rect, draw)


def _draw_meter(ui: Ui, attack: ScoreAttack, ideal: float, used: float, bar: FRect) -> None:
    """The fuel spent on this job, against the marks that decide the multiplier."""
    efficiency = efficiency_of(ideal, used)
    after = attack.multiplier_after(efficiency)
    words = f"×{after} next" if after > attack.multiplier else f"×{after} stays"
    if efficiency < SLOPPY:
        words = "back to ×1"
    colour = _grade(efficiency, ui.palette)
    ui.text("Fuel on this job", (bar.x, bar.y - 18), theme.SMALL, ui.palette.dim)
    ui.text(words, (bar.right, bar.y - 18), theme.LABEL, colour, "right")
    ui.bar(bar, used / ideal / _METER_END, colour)
    for mark in (CLEAN, SLOPPY):
        x = bar.x + bar.w * 100 / mark / _METER_END
        ui.box(FRect(x - 1, bar.y - 3, 2, bar.h + 6), ui.palette.soft, radius=0)
