"""How a level looks in a list: its card, and the briefing beside the cards."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from game.app.scenes.problems import draw_problems
from game.app.standing import MEDALS, Standing
from game.level import Level
from game.level.catalogue import Entry
from game.render import theme
from game.render.figures import NONE, Figures, run_time
from game.render.theme import Theme
from game.render.widgets import Ui

_FOOT = 68
_ROW = 34


@dataclass(slots=True, eq=False)
class Card:
    """A place in a list. It is filled in bit by bit, so that a long list opens at once."""

    entry: Entry
    label: str
    standing: Standing | None = None  # None until the level has been loaded.
    picture: pygame.Surface | None = None
    pictured_for: tuple[tuple[int, int], Theme] | None = None
    ideal: float | None = None
    free_flight: bool = False


def picture_area(card: FRect) -> FRect:
    return FRect(card.x + 8, card.y + 10, card.w - 16, card.h - _FOOT - 10)


def draw_card(ui: Ui, card: Card, rect: FRect, chosen: bool) -> None:
    palette = ui.palette
    if chosen:
        ui.box(rect.inflate(4, 4), palette.path, radius=theme.RADIUS + 2)
        ui.box(rect, palette.raised)
    else:
        ui.panel(rect)
    if card.standing is None:
        return
    level, best = card.entry.level, card.standing
    x, y = rect.x + 16, rect.bottom - 24
    ui.text(card.entry.title, (x, y - 27), theme.STRONG, limit=rect.w - 32)
    if level is None:
        errors = sum(problem.severity == "error" for problem in card.entry.problems)
        ui.dot(picture_area(rect).center, 30, palette.danger, outline=2)
        ui.text("!", picture_area(rect).center, theme.HEADING, palette.danger, "centre")
        ui.text(f"{errors} error{'s' * (errors != 1)}", (x, y), theme.FIGURE, palette.danger)
        return
    if card.picture:
        centre = ui.pixels(picture_area(rect)).center
        ui.surface.blit(card.picture, card.picture.get_rect(center=centre))
    if best.time is not None:
        ui.text(run_time(best.time), (x, y), theme.FIGURE)
    else:
        ui.text(
            "free flight" if card.free_flight else "not flown", (x, y), theme.FIGURE, palette.dim
        )
    if level.medals.time or level.medals.delta_v:
        ui.medal((rect.right - 50, y), best.time_medal)
        ui.medal((rect.right - 26, y), best.delta_v_medal)


def draw_briefing(ui: Ui, card: Card, area: FRect) -> None:
    """The chosen level's title, story and medal limits, or what is wrong with its file."""
    level, palette = card.entry.level, ui.palette
    byline = (card.label, level.system_name, level.author) if level else (card.label,)
    heading = "  ·  ".join(dict.fromkeys(filter(None, byline))).upper()
    ui.text(heading, (area.x, area.y + 8), theme.CAPTION, palette.dim, limit=area.w)
    ui.text(card.entry.title, (area.x, area.y + 40), theme.HEADING, limit=area.w)
    body = FRect(area.x, area.y + 70, area.w, area.h - 70)
    if level is None:
        draw_problems(ui, card.entry.problems, body)
        return
    if card.free_flight:
        story = level.briefing or "No objectives and no clock to beat. Go wherever the fuel allows."
        ui.paragraph(story, body, colour=palette.soft)
        return
    best = card.standing or Standing()
    medals = [m for m in MEDALS if m in level.medals.time or m in level.medals.delta_v]
    table = _ROW * (len(medals) + 1 + (card.ideal is not None)) + 44 + 26 * bool(best.note)
    story_room = FRect(body.topleft, (body.w, body.h - table))
    y = ui.paragraph(level.briefing, story_room, colour=palette.soft) + 26
    ui.text("TIME", (area.right - 118, y), theme.CAPTION, palette.dim, "right")
    ui.text("Δv", (area.right, y), theme.CAPTION, palette.dim, "right")
    row = FRect(area.x, y + 12, area.w, _ROW)
    for medal in medals:
        ui.medal((row.x + 9, row.centery), medal)
        limits = level.medals.time.get(medal), level.medals.delta_v.get(medal)
        _draw_row(ui, level, row, medal.capitalize(), *limits)
        row.y += _ROW
    if card.ideal is not None:
        ui.dot((row.x + 9, row.centery), 8, palette.plan, outline=1.5)
        _draw_row(ui, level, row, "Ideal", None, card.ideal)
        row.y += _ROW
    ui.rule(row.left, row.right, row.y + 2)
    row.y += 6
    ui.dot((row.x + 9, row.centery), 9, palette.ghost)
    _draw_row(ui, level, row, "Your best", best.time, best.delta_v)
    ui.text(best.note, (row.x, row.bottom + 14), theme.SMALL, palette.dim, limit=row.w)


def _draw_row(
    ui: Ui, level: Level, row: FRect, name: str, time: float | None, delta_v: float | None
) -> None:
    ui.text(name, (row.x + 28, row.centery))
    for x, figure in (
        (row.right - 118, NONE if time is None else run_time(time)),
        (row.right, NONE if delta_v is None else Figures(level.si).speed(delta_v)),
    ):
        colour = ui.palette.faint if figure == NONE else None
        ui.text(figure, (x, row.centery), theme.FIGURE, colour, "right", limit=112)
