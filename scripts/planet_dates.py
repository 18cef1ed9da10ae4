"""How far the planets of `sol` are from where they really were, on some dates.

    python -m scripts.planet_dates [DATE...]

The peer is ERFA's plan94 (Simon et al. 1994), which the `peers` extra installs.
"""

import math
import sys

import erfa
import numpy as np

from game.level import load_level
from game.level.dates import parse_date
from game.orbit import sol
from game.sim import Body

PLANETS = ("Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune")
J2000 = 2451545.0  # as a Julian date
OBLIQUITY = math.radians(23.4392911)


def main(dates: list[str]) -> None:
    world = load_level("sol").world()
    named = {body.name: entity for entity, body in world.each(Body)}
    print("Degrees off, seen from the Sun", *PLANETS, sep=" | ")
    for date in dates:
        time, row = parse_date(date), []
        for number, name in enumerate(PLANETS, 1):
            equatorial = erfa.plan94(J2000, time / sol.DAY, number)["p"]
            theirs = erfa.rx(OBLIQUITY, np.eye(3)) @ equatorial
            ours = world.rails.state(named[name], time, named["Sun"]).position
            row.append(f"{math.degrees(erfa.sepp(ours, theirs)):.2f}")
        print(date, *row, sep=" | ")


if __name__ == "__main__":
    main(sys.argv[1:] or ["1900-01-01", "1977-08-20", "2030-01-01", "2100-01-01"])
