"""A tab of level cards on scrolling shelves, with the chosen level's briefing beside them."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice, Scroll
from game.app.flight.scene import Flight
from game.app.personal_best import MEDALS, PersonalBest
from game.app.platform.kernels import FLIGHT
from game.app.scene import Tab
from game.app.scenes.cards import Card, draw_briefing, draw_card, picture_area
from game.render.ui import theme
from game.render.ui.thumbnail import thumbnail
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

Shelf = tuple[str, Sequence[Card]]

_GAP, _HEADING, _NARROWEST_CARD, _CARD_SHAPE = 18, 46, 200, 1.08
_FEWEST_COLUMNS = 4
_KEPT_BEYOND_VIEW = 8  # cards, whose pictures are kept
_FILLING_TIME = 0.008  # s of each frame


class LevelList(Tab):
    """Subclasses call `stock`."""

    # Whether a win offers the next card.
    in_order = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cards: list[Card] = []
        self.chosen = 0
        self.shelf_notes: dict[str, str] = {}  # by heading
        self._shelves: Sequence[Shelf] = ()
        self._places: list[FRect] = []  # Of each card, from the top of the first shelf.
        self._in_view: list[int] = []
        self._scroll = Scroll()
        self._reveal = True

    def stock(self, shelves: Sequence[Shelf]) -> None:
        self._shelves = [shelf for shelf in shelves if shelf[1]]
        self.cards = [card for _, cards in shelves for card in cards]
        self.chosen = max(0, min(self.chosen, len(self.cards) - 1))
        self._places, self._in_view = [], []
        self.app.pointer.clear()

    def choose(self, index: int) -> None:
        self.chosen, self._reveal = index, True

    def enter(self) -> None:
        for card in self.cards:
            if card.standing and (level := card.entry.level):
                card.standing = self.app.features.personal_best(self.app, level)

    def hints(self) -> list[tuple[str, str]]:
        if not self.cards or (level := self.cards[self.chosen].open_level) is None:
            return []
        more = [a for a in self.app.features.level_actions if a.applies(self.app, level)]
        return [("confirm", "Fly"), *((extra.action, extra.meaning) for extra in more)]

    def act(self, action: str) -> bool:
        if not self.cards:
            return False
        if self.cards[self.chosen].story.act(action):
            return True
        if action in ("left", "right", "up", "down"):
            self.app.sound.play("move")
            self.choose(self._neighbour(action))
            return True
        if action == "confirm":
            self.app.sound.play("confirm" if self.cards[self.chosen].open_level else "warning")
            self.fly(self.chosen)
            return True
        for extra in self.app.features.level_actions:
            level = self.cards[self.chosen].open_level
            if extra.action == action and level and extra.applies(self.app, level):
                extra.run(self.app, level)
                return True
        return False

    def leads_on(self, index: int) -> bool:
        """Whether a win on this card offers the next one."""
        return self.in_order and index + 1 < len(self.cards) and not self.cards[index + 1].lock

    def fly(self, index: int, kernels: tuple[str, ...] = FLIGHT) -> None:
        card = self.cards[index]
        if (level := card.open_level) is None:
            return
        self.choose(index)
        onward = None
        if self.leads_on(index):
            following = self.cards[index + 1]
            packs = (f"Next pack: {name}" for name, cards in self._shelves if cards[0] is following)
            onward = Choice(next(packs, "Next mission"), partial(self._fly_on, index + 1))
        self.app.push_when_ready(partial(Flight, self.app, level, card.label, onward), kernels)

    def _fly_on(self, index: int) -> None:
        self.app.unwind_to(self.app.scenes[0])
        self.fly(index)

    def _neighbour(self, direction: str) -> int:
        step = -1 if direction in ("left", "up") else 1
        if direction in ("left", "right") or not self._places:
            return (self.chosen + step) % len(self.cards)
        here, rows = self._places[self.chosen], sorted({place.y for place in self._places})
        row = rows[(rows.index(here.y) + step) % len(rows)]
        on_row = (index for index, place in enumerate(self._places) if place.y == row)
        return min(on_row, key=lambda index: abs(self._places[index].x - here.x))

    def _click(self, index: int) -> None:
        if index == self.chosen:
            self.act("confirm")
        else:
            self.app.sound.play("move")
            self.choose(index)

    def wheel(self, notches: float) -> None:
        self._scroll.wheel(notches)

    def update(self, dt: float) -> None:
        """Fill in cards for a moment: first those in view, then their pictures, then the rest."""
        self._scroll.update(dt, at_once=self.app.settings.reduced_motion)
        look = self.app.theme
        jobs = [partial(self._load, self.cards[index]) for index in self._in_view]
        if self._in_view and self.app.kernels().ready:
            area = picture_area(self._places[0])
            size = (max(1, look.px(area.w)), max(1, look.px(area.h)))
            jobs += [partial(self._paint, self.cards[index], size) for index in self._in_view]
            first, last = (
                self._in_view[0] - _KEPT_BEYOND_VIEW,
                self._in_view[-1] + _KEPT_BEYOND_VIEW,
            )
            for card in (*self.cards[: max(first, 0)], *self.cards[last + 1 :]):
                card.picture = card.pictured_for = None
        jobs += [partial(self._load, card) for card in self.cards if card.standing is None]
        deadline = time.perf_counter() + _FILLING_TIME
        for job in jobs:
            if time.perf_counter() < deadline:
                job()

    def _load(self, card: Card) -> None:
        if card.standing is None:
            card.standing = PersonalBest()
            with card.entry.guarded():
                if level := card.entry.level:
                    card.load(self.app.features.personal_best(self.app, level))

    def _paint(self, card: Card, size: tuple[int, int]) -> None:
        if card.entry.level and card.pictured_for != (size, self.app.theme):
            card.pictured_for = size, self.app.theme
            with card.entry.guarded():
                card.picture = thumbnail(card.entry.level, size, self.app.theme.palette)

    def draw(self, ui: Ui, area: FRect) -> None:
        side = min(max(0.3 * area.w, 380), 460)
        self._draw_shelves(ui, FRect(area.x, area.y - 8, area.w - side - 36, area.h + 8))
        panel = FRect(area.right - side, area.y + _HEADING - 8, side, area.h - _HEADING + 8)
        panel.h = min(panel.h, 680)
        ui.box(panel, ui.palette.panel, ui.palette.border)
        card, inside = self.cards[self.chosen], panel.inflate(-56, -52)
        self._load(card)
        if card.entry.level:
            button = FRect(inside.x, inside.bottom - 54, inside.w, 54)
            ui.button(button, card.lock or "Fly", chosen=not card.lock)
            self.app.pointer.add(button, partial(self.act, "confirm"))
            inside.h -= 66
        draw_briefing(ui, card, inside, self.app)

    def _draw_shelves(self, ui: Ui, window: FRect) -> None:
        headings, height = self._lay_out(window.w)
        if self._reveal:
            place, self._reveal = self._places[self.chosen], False
            self._scroll.reveal(place.top - _HEADING, place.bottom + _GAP + 4, window.h)
        self._scroll.draw(ui, window, height)
        shift, self._in_view = (window.x, window.y - self._scroll.offset), []
        with self._scroll.showing(ui, window.inflate(8, 0), height):
            for (title, cards), y in zip(self._shelves, headings, strict=True):
                at = (window.x, shift[1] + y + _HEADING / 2)
                words = ui.text(
                    title.upper(), at, theme.LABEL, ui.palette.dim, limit=window.w - 120
                )
                if won := sum(bool(c.standing and c.standing.time is not None) for c in cards):
                    tally, at = f"{won} of {len(cards)}", (words.right + 16, at[1])
                    words = ui.text(tally, at, theme.FIGURE_SMALL, ui.palette.target)
                note, at = self.shelf_notes.get(title, ""), (words.right + 16, at[1])
                if note and (room := window.right - at[0]) > 60:
                    ui.text(note, at, theme.SMALL, ui.palette.dim, limit=room)
            for index, place in enumerate(self._places):
                if (rect := place.move(shift)).colliderect(window):
                    self._in_view.append(index)
                    hovered = rect.clip(window).collidepoint(self.app.pointer.position)
                    draw_card(ui, self.cards[index], rect, index == self.chosen, hovered)
                    self.app.pointer.add(rect.clip(window), partial(self._click, index))

    def _lay_out(self, width: float) -> tuple[list[float], float]:
        """Place every card. Returns the top of each shelf, and the height of them all."""
        columns = max(_FEWEST_COLUMNS, int((width + _GAP) / (_NARROWEST_CARD + _GAP)))
        card_width = (width + _GAP) / columns - _GAP
        card = FRect(0, 0, card_width, card_width * _CARD_SHAPE)
        self._places, headings, y = [], [], 0.0
        for _, cards in self._shelves:
            headings.append(y)
            for index in range(len(cards)):
                row, column = divmod(index, columns)
                top = y + _HEADING + row * (card.h + _GAP)
                self._places.append(card.move(column * (card.w + _GAP), top))
            y = self._places[-1].bottom + _GAP
        return headings, y

    def draw_corner(self, ui: Ui, area: FRect) -> None:
        standings = [card.standing for card in self.cards if card.standing]
        won = Counter(m for best in standings for m in (best.time_medal, best.delta_v_medal))
        x = area.right
        for medal in reversed(MEDALS):
            if won[medal] and x - 48 > area.left:
                count = ui.text(str(won[medal]), (x, area.centery), theme.FIGURE, align="right")
                ui.medal((count.x - 15, area.centery), medal)
                x = count.x - 44
