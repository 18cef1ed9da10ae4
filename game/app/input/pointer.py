"""The mouse. Drawing declares what can be clicked, so the two can never disagree."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game.render.draw.clip import Point

Callback = Callable[[], object]


class _Spot(NamedTuple):
    area: FRect
    click: Callback
    hover: Callback | None
    slides: bool
    let_go: Callback | None


class Pointer:
    """Positions are in design units."""

    def __init__(self) -> None:
        self.position: Point = (-1.0, -1.0)
        self._spots: list[_Spot] = []
        self._held: _Spot | None = None

    @property
    def sliding(self) -> bool:
        return self._held is not None and self._held.slides

    @property
    def holding(self) -> bool:
        """Whether a button that acts for as long as it is held is down."""
        return self._held is not None and self._held.let_go is not None

    def add(
        self,
        area: FRect,
        click: Callback,
        hover: Callback | None = None,
        slides: bool = False,
        let_go: Callback | None = None,
    ) -> None:
        """Make `area` clickable until the next frame. If it `slides`, a drag clicks it again."""
        self._spots.append(_Spot(area, click, hover, slides, let_go))

    def clear(self) -> None:
        self._spots = []

    def move(self, position: Point) -> None:
        self.position = position
        if self._held and self._held.slides:
            self._held.click()
        elif (spot := self._under()) and spot.hover:
            spot.hover()

    def press(self, position: Point) -> None:
        self.position = position
        if spot := self._under():
            self._held = spot
            spot.click()

    def release(self) -> None:
        held, self._held = self._held, None
        if held and held.let_go:
            held.let_go()

    def _under(self) -> _Spot | None:
        return next((s for s in reversed(self._spots) if s.area.collidepoint(self.position)), None)
