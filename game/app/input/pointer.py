"""The mouse. Drawing declares what can be clicked, so the two can never disagree."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from game.render.draw.clip import Point

Callback = Callable[[], object]


@dataclass(frozen=True, slots=True)
class _Spot:
    area: FRect
    click: Callback
    hover: Callback | None
    slides: bool


class Pointer:
    """Positions are in design units."""

    def __init__(self) -> None:
        self.position: Point = (-1.0, -1.0)
        self._spots: list[_Spot] = []
        self._sliding: _Spot | None = None

    @property
    def sliding(self) -> bool:
        return self._sliding is not None

    def add(
        self, area: FRect, click: Callback, hover: Callback | None = None, slides: bool = False
    ) -> None:
        """Make `area` clickable until the next frame. If it `slides`, a drag clicks it again."""
        self._spots.append(_Spot(area, click, hover, slides))

    def clear(self) -> None:
        self._spots = []

    def move(self, position: Point) -> None:
        self.position = position
        if self._sliding:
            self._sliding.click()
        elif (spot := self._under()) and spot.hover:
            spot.hover()

    def press(self, position: Point) -> None:
        self.position = position
        if spot := self._under():
            self._sliding = spot if spot.slides else None
            spot.click()

    def release(self) -> None:
        self._sliding = None

    def _under(self) -> _Spot | None:
        return next((s for s in reversed(self._spots) if s.area.collidepoint(self.position)), None)
