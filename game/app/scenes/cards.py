"""How a level looks in a list: its card, and the briefing beside the cards."""

from dataclasses import dataclass, field

import pygame
from pygame import FRect

from game.app.choices import Pages
from game.app.personal_best import MEDALS, PersonalBest
from game.app.scenes.problems import draw_problems
from game.app.shell import App
from game.level import Level, Medals
from game.level.catalogue import Entry
from game.render.ui import theme
from game.render.ui.figures import NONE, Figures, run_time
from game.render.ui.theme import Theme
from game.render.ui.wording import objective_text
from game.render.widgets import Ui
from game.runs.medals import medals_of
from game.sim import Kepler
from game.sim.stepping import mission_of

_FOOT = 68
_ROW = 32
_LINE = 26
_MOST_BODIES = 10
_LOCKED_OPACITY = 80  # of 255


@dataclass(slots=True, eq=False)
class Card:
    """A place in a list. It is filled in bit by bit, so that a long list opens at once."""

    entry: Entry
    label: str
    standing: PersonalBest | None = None  # None until the level has been loaded.
    picture: pygame.Surface | None = None
    pictured_for: tuple[tuple[int, int], Theme] | None = None
    story: Pages = field(default_factory=Pages)
    medals: Medals = field(default_factory=Medals)
    goals: tuple[str, ...] = ()  # Empty in free flight, which lists `bodies` and their periods.
    bodies: tuple[tuple[str, str], ...] = ()
    lock: str = ""  # What opens it, while it cannot be flown.

    @property
    def open_level(self) -> Level | None:
        """The level, unless it is broken or locked."""
        return None if self.lock else self.entry.level

    def load(self, standing: PersonalBest) -> None:
        self.standing = standing
        if (level := self.entry.level) is None:
            return
        world, figures = level.world(), Figures(level.si)
        rails, objectives = world.rails, mission_of(world).objectives
        self.medals = medals_of(level)
        listed = [
            one for goal in objectives for one in ((goal,) if goal.text else (goal, *goal.parts))
        ]
        self.goals = tuple(objective_text(goal, rails, figures) for goal in listed)
        self.goals += tuple(
            f"Bonus: {objective_text(goal, rails, figures)}" for goal in mission_of(world).bonus
        )
        if not objectives:
            orbiting = [entity for entity, _ in world.each(Kepler)]
            largest = sorted(orbiting, key=rails.radius, reverse=True)[:_MOST_BODIES]
            self.bodies = tuple(
                (rails.name(body), figures.duration(rails.period(body)))
                for body in sorted(largest, key=rails.period)
            )


def picture_area(card: FRect) -> FRect:
    return FRect(card.x + 8, card.y + 10, card.w - 16, card.h - _FOOT - 10)


def draw_card(ui: Ui, card: Card, rect: FRect, chosen: bool, hovered: bool) -> None:
    palette = ui.palette
    if chosen:
        ui.box(rect.inflate(4, 4), palette.path, radius=theme.RADIUS + 2)
        ui.box(rect, palette.raised)
    else:
        ui.box(rect, palette.panel, palette.key_border if hovered else palette.border)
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
        card.picture.set_alpha(_LOCKED_OPACITY if card.lock else 255)
        ui.surface.blit(card.picture, card.picture.get_rect(center=centre))
    if card.lock:
        ui.text("locked", (x, y), theme.FIGURE, palette.plan)
    elif best.time is not None:
        ui.text(run_time(best.time), (x, y), theme.FIGURE)
    else:
        ui.text("not flown" if card.goals else "free flight", (x, y), theme.FIGURE, palette.dim)
    if card.medals.time or card.medals.delta_v:
        ui.medal((rect.right - 50, y), best.time_medal)
        ui.medal((rect.right - 26, y), best.delta_v_medal)


def draw_briefing(ui: Ui, card: Card, area: FRect, app: App | None = None) -> None:
    """The chosen level's title, story and medal limits, or what is wrong with its file.

    With `app`, a long story offers its next page.
    """
    level, palette = card.entry.level, ui.palette
    byline = (card.label, level.system_name, level.author) if level else (card.label,)
    heading = "  ·  ".join(dict.fromkeys(filter(None, byline))).upper()
    ui.text(heading, (area.x, area.y + 8), theme.CAPTION, palette.dim, limit=area.w)
    ui.text(card.entry.title, (area.x, area.y + 40), theme.HEADING, limit=area.w)
    body = FRect(area.x, area.y + 70, area.w, area.h - 70)
    if level is None:
        draw_problems(ui, card.entry.problems, body)
        return
    if not card.goals:
        story = level.briefing or "No objectives and no clock to beat. Go wherever the fuel allows."
        top = _draw_story(app, ui, card, story, body) + 16
        _draw_bodies(ui, card, FRect(area.x, top, area.w, area.bottom - top))
        return
    best = card.standing or PersonalBest()
    medals = [m for m in MEDALS if m in (*card.medals.time, *card.medals.delta_v, "bronze")]
    table = _ROW * (len(medals) + 1) + 44 + 26 * bool(best.note)
    story_room = FRect(body.topleft, (body.w, body.h - table))
    goals, most = list(card.goals), max(int(story_room.h / 2 / _LINE), 1)
    if len(goals) > most:
        goals[most - 1 :] = [f"{goals[most - 1]}, and {len(goals) - most} more"]
    story_room.h -= _LINE * len(goals) + 8
    y = _draw_story(app, ui, card, level.briefing, story_room) + 8
    for goal in goals:
        ui.dot((area.x + 9, y + _LINE / 2), 5, palette.target, outline=1.5)
        ui.text(goal, (area.x + 28, y + _LINE / 2), theme.SMALL, limit=area.w - 28)
        y += _LINE
    y += 18
    ui.text("TIME", (area.right - 118, y), theme.CAPTION, palette.dim, "right")
    ui.text("Δv", (area.right, y), theme.CAPTION, palette.dim, "right")
    row = FRect(area.x, y + 12, area.w, _ROW)
    for medal in medals:
        ui.medal((row.x + 9, row.centery), medal)
        limits = card.medals.time.get(medal), card.medals.delta_v.get(medal)
        _draw_row(
            ui, level, row, medal.capitalize(), *limits, "any win" if medal == "bronze" else NONE
        )
        row.y += _ROW
    ui.rule(row.left, row.right, row.y + 2)
    row.y += 6
    ui.dot((row.x + 9, row.centery), 9, palette.ghost)
    _draw_row(ui, level, row, "Your best", best.time, best.delta_v)
    ui.text(best.note, (row.x, row.bottom + 14), theme.SMALL, palette.dim, limit=row.w)


def _draw_story(app: App | None, ui: Ui, card: Card, story: str, area: FRect) -> float:
    """In smaller type if it is long, and in pages if it is longer. Returns the y below it."""
    for style in (theme.BODY, theme.SMALL):
        pitch = style.size * 1.45
        rows = int(area.h / pitch)
        if fits := len(ui.lines(story, style, area.w, rows + 1)) <= rows:
            break
    lines = card.story.showing(ui, story, style, area.w, rows if fits else rows - 1)
    for row, line in enumerate(lines):
        ui.text(line, (area.x, area.y + (row + 0.5) * pitch), style, ui.palette.soft)
    if fits:
        return area.y + len(lines) * pitch
    if app:
        card.story.draw_turner(app, ui, (area.right, area.bottom - 8))
    return area.bottom


def _draw_bodies(ui: Ui, card: Card, area: FRect) -> None:
    shown = card.bodies[: max(0, int(area.h / _LINE) - 1)]
    if shown:
        ui.text("BODY", (area.x, area.y + 10), theme.CAPTION, ui.palette.dim)
        ui.text("ONE LAP", (area.right, area.y + 10), theme.CAPTION, ui.palette.dim, "right")
    for row, (name, period) in enumerate(shown, start=1):
        y = area.y + 12 + row * _LINE
        ui.text(name, (area.x, y), limit=area.w - 140)
        ui.text(period, (area.right, y), theme.FIGURE, ui.palette.soft, "right")


def _draw_row(
    ui: Ui,
    level: Level,
    row: FRect,
    name: str,
    time: float | None,
    delta_v: float | None,
    blank: str = NONE,
) -> None:
    ui.text(name, (row.x + 28, row.centery))
    for x, figure in (
        (row.right - 118, blank if time is None else run_time(time)),
        (row.right, blank if delta_v is None else Figures(level.si).speed(delta_v)),
    ):
        colour = ui.palette.dim if figure == blank else None
        ui.text(figure, (x, row.centery), theme.FIGURE, colour, "right", limit=112)
