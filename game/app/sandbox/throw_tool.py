"""Where the player puts a new body and how hard it is thrown: by mouse, or by keys or a stick."""

import math

from game.render.draw.clip import Point

ORBITAL_THROW = 130  # design units; an arrow this long gives the speed of a circular orbit.
_CLICK = 6  # design units; anything shorter is no throw
_SLOWEST, _FASTEST, _ACCELERATION = 70.0, 620.0, 1100.0  # design units and seconds


class ThrowTool:
    """Positions are in design units. It is idle, or has a `tip`, or a `grip` and a `tip`.

    The mouse takes hold at once. With keys it is `steered`: first to the place, then the arrow.
    """

    def __init__(self) -> None:
        self.drop()

    def drop(self) -> None:
        self.grip: Point | None = None
        self.tip: Point | None = None
        self.steered = False
        self._speed = _SLOWEST

    @property
    def throw(self) -> tuple[Point, Point] | None:
        """The two ends of the arrow, once it is long enough to mean a throw."""
        if self.grip and self.tip and math.dist(self.grip, self.tip) >= _CLICK:
            return self.grip, self.tip
        return None

    def take_hold(self, at: Point) -> None:
        self.grip, self.tip, self.steered = at, at, False

    def raise_sight(self, at: Point) -> None:
        self.tip, self.steered = at, True

    def plant(self, centre: Point) -> None:
        """Take hold at the sight, with the arrow ready for an anticlockwise lap of `centre`."""
        if self.tip:
            (x, y), self.grip = self.tip, self.tip
            angle = math.atan2(y - centre[1], x - centre[0])
            self.tip = x + ORBITAL_THROW * math.sin(angle), y - ORBITAL_THROW * math.cos(angle)

    def steer(self, dx: float, dy: float, dt: float, limits: Point) -> None:
        """It gathers speed while a key is held, so that a tap is a fine step."""
        faster = min(self._speed + _ACCELERATION * dt, _FASTEST)
        self._speed = faster if dx or dy else _SLOWEST
        if self.tip:
            x, y = self.tip[0] + dx * self._speed * dt, self.tip[1] + dy * self._speed * dt
            self.tip = min(max(x, 0), limits[0]), min(max(y, 0), limits[1])
