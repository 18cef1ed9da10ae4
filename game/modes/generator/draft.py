"""A level in the making: a random planet, and what a mission adds to it."""

import math
from typing import Any

from game.orbit import exact, sol
from game.orbit.figures import sphere_of_influence
from game.sim.dice import Dice, tidy

Json = dict[str, Any]


class Draft:
    """`home` is a planet of `mu` and `radius`, and `low` the radius of a low orbit around it."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.si = dice.pick((True, True, False))
        self.bodies: list[Json] = []
        self.objectives: list[Json] = []
        self.orbit: Json = {}
        self.title = self.briefing = ""
        self.time_limit = math.inf
        self.burn_arc = dice.between(0.04, 0.12)  # radians of low orbit that all the fuel lasts
        self.burn_seconds = 6.0  # and real seconds
        if self.si:
            self.radius = dice.scale(2.5e6, 2.5e7)
            density = dice.between(2000, 5500)
            volume = 4 / 3 * math.pi * self.radius * self.radius * self.radius
            self.mu = tidy(sol.G * density * volume)
        else:
            self.radius, self.mu = dice.scale(0.1, 50), dice.scale(1, 5000)
        self.home = self.add(self.mu, self.radius)
        self.low = tidy(self.radius * dice.between(1.08, 1.5))

    def add(self, mu: float, radius: float, orbit: Json | None = None, suffix: str = "") -> str:
        """A new body. Returns its name."""
        name = ""
        while not name or any(body["name"] == name for body in self.bodies):
            name = self.dice.name() + suffix
        body: Json = {"name": name, "radius": tidy(radius)}
        self.bodies.append(body | ({"mu": mu} if mu else {}) | ({"orbit": orbit} if orbit else {}))
        return name

    def circle(self, around: str | list[str], radius: float, **more: float) -> Json:
        """A circular orbit, at a random phase."""
        return {
            "around": around,
            "semi_major_axis": radius,
            "true_anomaly": self.dice.angle(),
        } | more

    def moon(self, distance: float, **more: float) -> tuple[str, float, float]:
        """A moon of home. Returns its name, its mu, and the radius of a low orbit around it."""
        mu = tidy(self.mu * self.dice.scale(5e-4, 1.2e-2))
        sphere = sphere_of_influence(distance, mu, self.mu)
        radius = min(self.radius * exact.cbrt(mu / self.mu), sphere / 16)
        name = self.add(mu, radius, self.circle(self.home, distance, **more))
        return name, mu, tidy(radius * self.dice.between(1.3, 2.0))

    def want_orbit(self, around: str | list[str], **keys: float) -> None:
        tolerance = f"{self.dice.pick((2, 3, 4))}%"
        self.objectives.append({"type": "orbit", "around": around, **keys, "tolerance": tolerance})

    def document(self, ideal: float, coast: float, pace: float, fuel: float) -> Json:
        """The level. `coast` is its longest wait, and `pace` a radian of its quickest orbit."""
        burning = self.burn_arc * pace
        time_scale = tidy(burning / self.burn_seconds)
        limit = {"time_limit": tidy(self.time_limit)} if self.time_limit < math.inf else {}
        return {
            "format": 1,  # Pinned: a seed must keep its level's hash.
            "title": self.title,
            "briefing": self.briefing,
            "system": {"name": self.bodies[0]["name"]}
            | ({} if self.si else {"G": 1})
            | {"bodies": self.bodies},
            "time_scale": time_scale,
            "max_warp": max(math.ceil(tidy(coast / time_scale / 10)), 10),
            **limit,
            "ship": {
                "orbit": self.orbit,
                "acceleration": tidy(ideal / burning),
                "delta_v": tidy(fuel * ideal),
            },
            "objectives": self.objectives,
        }
