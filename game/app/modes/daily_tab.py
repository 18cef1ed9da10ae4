"""The Daily tab: today's mission, once it has been proved, and the player's result."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice, Choices
from game.app.flight.scene import Flight
from game.app.modes.daily import COPY, Sharing, copy_result, result_line
from game.app.modes.prover import proving
from game.app.runs.viewer import watch
from game.app.scene import Tab
from game.app.scenes.cards import Card, draw_briefing
from game.level import Level
from game.level.catalogue import Entry
from game.modes import daily
from game.render.ui import theme
from game.render.ui.thumbnail import thumbnail
from game.render.widgets import Ui
from game.runs.replay import Replay

if TYPE_CHECKING:
    from game.app.shell import App

_WIDEST, _TALLEST, _SIDE = 1300, 680, 460


@dataclass(frozen=True)
class _Made(Entry):
    """A level that has no file."""

    made: Level

    @property
    def level(self) -> Level:
        return self.made


class DailyTab(Tab):
    title = "Daily"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._day: date | None = None
        self._offer: tuple[Level, Replay, Card] | None = None
        self._trouble = self._line = ""
        self._choices = Choices(app, ())

    def enter(self) -> None:
        if self._trouble:
            proving.cache_clear()
            self._trouble = ""
        if self._offer:
            self._stock(*self._offer)

    def update(self, dt: float) -> None:
        if self._day != daily.today():
            self._day, self._offer = daily.today(), None
        # On a first launch the child would only compile the same kernels again.
        if self._offer or self._trouble or not self.app.kernels().ready:
            return
        if not (future := proving(self._day)).done():
            return
        if error := future.exception():
            self._trouble = f"{error} Open this tab again to retry."
            return
        level = daily.daily_level(future.result())
        card = Card(_Made(Path(level.name), level), "Today")
        self._offer = level, future.result(), card
        self._stock(*self._offer)

    def _stock(self, level: Level, proof: Replay, card: Card) -> None:
        app = self.app
        card.load(app.features.personal_best(app, level))
        self._line = result_line(level, app.keeper.records.book(level).history)
        flight = partial(Flight, app, level, add_ons=(*app.features.add_ons, Sharing))
        choices = [
            Choice("Fly", partial(app.push_when_ready, flight)),
            Choice("Show me", partial(watch, app, proof, level), "show_me"),
        ]
        if self._line:
            choices.append(Choice("Copy result", partial(copy_result, app, level), COPY))
        self._choices = Choices(app, choices)

    def hints(self) -> list[tuple[str, str]]:
        return [("confirm", "Choose")] if self._offer else []

    def act(self, action: str) -> bool:
        return self._offer is not None and self._choices.act(action)

    def draw(self, ui: Ui, area: FRect) -> None:
        size = min(area.w, _WIDEST), min(area.h - 16, _TALLEST)
        area, ink = FRect((0, 0), size).move_to(midtop=(area.centerx, area.y + 16)), ui.palette
        if self._offer is None:
            panel = FRect(0, 0, 680, 190).move_to(center=area.center)
            ui.panel(panel)
            ui.text(f"Daily {daily.today()}", (panel.x + 40, panel.y + 54), theme.HEADING)
            words = self._trouble or "Flying today's mission once, to prove that it can be won…"
            room = FRect(panel.x + 40, panel.y + 92, panel.w - 80, 90)
            ui.paragraph(words, room, theme.PROMPT, ink.danger if self._trouble else ink.soft)
            return
        level, _, card = self._offer
        main = FRect(area.topleft, (area.w - _SIDE - 24, area.h))
        side = FRect(area.right - _SIDE, area.y, _SIDE, area.h)
        ui.panel(main)
        ui.panel(side)
        draw_briefing(ui, card, side.inflate(-56, -52))
        inside = main.inflate(-56, -52)
        ui.text(
            "ONE MISSION A DAY, THE SAME FOR EVERYONE",
            (inside.x, inside.y + 8),
            theme.CAPTION,
            ink.dim,
        )
        ui.text(_time_left(), (inside.right, inside.y + 8), theme.SMALL, ink.dim, "right")
        picture = ui.pixels(FRect(inside.x, inside.y + 28, inside.w, inside.h - 130))
        ui.surface.blit(thumbnail(level, picture.size, ink), picture)
        line, at = (
            self._line or "Win it, and your result copies as a line of text.",
            (inside.centerx, inside.bottom - 78),
        )
        style, colour = (theme.FIGURE_SMALL, ink.text) if self._line else (theme.SMALL, ink.dim)
        ui.text(line, at, style, colour, "centre", inside.w)
        self._choices.draw(ui, FRect(inside.x, inside.bottom - 50, inside.w, 50), across=True)


def _time_left() -> str:
    now = datetime.now(UTC)
    return f"next in {23 - now.hour} h {59 - now.minute:02} min"
