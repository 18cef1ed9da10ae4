"""Which panels a flight has, and the room that they leave."""

import math
from collections.abc import Iterable

from pygame import FRect, Rect

from game.render.courier.board import job_board
from game.render.draw.clip import Size
from game.render.flight.frame import Frame
from game.render.flight.status import MissionSheet, Status
from game.render.hud import instruments, mission
from game.render.hud.objectives import objectives
from game.render.hud.panel import Panel
from game.render.hud.prompt import prompt
from game.render.hud.score_attack import job_ideal, scoreboard
from game.render.ui.figures import Figures
from game.render.ui.theme import MARGIN, Theme
from game.render.widgets import Ui

_GAP = 12
_INSET = (110, 220)  # design units across, at least and at most
_LEAST_FREE = 0.5


def panels(
    ui: Ui, sheet: MissionSheet, frame: Frame, status: Status, note: str, own: Panel | None
) -> tuple[list[Panel], FRect]:
    """The panels, and a square at the right edge that they leave for an inset.

    `own` is a close-up's, in place of the orbit's.
    """
    level, figures, attack = sheet.level, Figures(sheet.level.si), status.score_attack
    orbit = own or instruments.orbit(ui, frame, figures)
    ideal = job_ideal(attack, status.courier, frame.readout) if attack else sheet.ideal
    fuel = instruments.fuel(ui, sheet.medals, frame.readout, figures, ideal, attack)
    if status.courier:
        goals = job_board(ui, status.courier, frame, figures)
    else:
        goals = objectives(ui, level, frame, figures, endless=bool(attack))
    warp = mission.warp(ui, level, frame)
    timer = (
        scoreboard(ui, attack, frame, ideal)
        if attack
        else mission.timer(ui, level, status, frame, figures)
    )
    found = [goals, warp, timer, orbit, fuel]
    if frame.prompt.strip():
        found.append(prompt(ui, frame, orbit.rect.right + _GAP, fuel.rect.left - _GAP))
    if frame.next_stop and not note:
        note = f"{{next_event}} skips {frame.next_stop}"
    if note:
        found.append(mission.notice(ui, note, frame.keys, warp.rect.bottom + 4))
    below = [area.top for area in frame.covered if area.left >= fuel.rect.left - 1]
    floor = min([fuel.rect.top, *(top for top in below if top > timer.rect.bottom)]) - _GAP
    side = min(max(floor - timer.rect.bottom - _GAP, _INSET[0]), _INSET[1])
    return found, FRect(ui.rect.right - MARGIN - side, floor - side, side, side)


def free_share(covered: Iterable[Rect], size: Size, look: Theme) -> float:
    """The widest circle about the middle that no panel touches, over the shorter side."""
    x, y = size[0] / 2, size[1] / 2
    gaps = (
        math.hypot(max(area.left - x, 0, x - area.right), max(area.top - y, 0, y - area.bottom))
        for area in covered
    )
    radius = min(gaps, default=math.inf) - _GAP / 2 * look.scale
    return max(2 * radius / max(min(size), 1), _LEAST_FREE)
