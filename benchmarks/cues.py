"""The game's advice on seeded missions, each with 1.3 times the delta-v that the solver needs.

`python -m benchmarks.cues [FIRST_SEED [COUNT [LOG]]]` runs other seeds. With a LOG file it resumes:
what passed there is kept, and only the rest is flown again.
"""

import json
import math
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks._missions import KINDS, kind_of, mission
from game.errors import UserError
from game.level import Level, level_from_document
from game.pilot.computer.porkchop import Porkchop, trip_to
from game.pilot.computer.targets import mission_target
from game.pilot.computer.window_plan import cheapest_plan
from game.pilot.obedient import obey_cues
from game.pilot.plan import fly_plan
from game.pilot.solver import NoSolution, solve
from game.planning.approach import Encounter, closest_approach, known_until
from game.sim.mission.targets import Approach, OrbitTarget
from game.sim.readout import read
from game.sim.stepping import mission_of

_FUEL = 1.3
_HEIGHT = 0.1  # of a target orbit's radius: a pass that is this near to it has arrived


def cues_win(level: Level) -> bool:
    world = level.world()
    obey_cues(world)
    return mission_of(world).outcome == "won"


def window_arrives(level: Level) -> bool | None:
    """Whether the burn of `windows`, flown as a plan, passes as the objective asks; or None."""
    world = level.world()
    readout = read(world)
    goal = readout.remaining[0].target
    try:
        trip = trip_to(world, readout, mission_target(readout))
    except UserError:
        return None
    try:
        plan = cheapest_plan(world, Porkchop(trip))
    except UserError:
        return False
    world.path(mission_of(world).ship).capacity = math.inf  # One burn may cost more than several.
    fly_plan(world, plan.burns, warp=level.max_warp)
    if (outcome := mission_of(world).outcome) != "flying":
        return outcome == "won"
    path = read(world).path.fork(world.time)
    end = known_until(path, plan.arrival + 0.02 * (plan.arrival - plan.burns[0].at))
    near = Encounter.on(path, goal.centre, closest_approach(path, goal.centre, world.time, end))
    if isinstance(goal, OrbitTarget) and goal.periapsis:
        return math.isclose(near.distance, goal.periapsis.middle, rel_tol=_HEIGHT)
    clear = near.distance > world.rails.radius(goal.centre) * 1.001 or not trip.arrival.mu
    return isinstance(goal, Approach) and clear and near.distance <= goal.within


def trial(seed: int, kept: dict[str, Any]) -> dict[str, Any]:
    """Whatever of it has not passed yet."""
    found = {"seed": seed, "tank": None, "cues": False, "windows": False} | kept
    if found["tank"] is None:
        try:
            found["tank"] = _FUEL * solve(level_from_document(mission(seed))).delta_v
        except NoSolution:
            return found
    level = level_from_document(mission(seed, found["tank"]))
    for name, check in (("cues", cues_win), ("windows", window_arrives)):
        if found[name] is False:
            began = time.process_time()
            found[name] = check(level)
            found[f"{name} seconds"] = round(time.process_time() - began, 2)
    return found


def summary(name: str, trials: list[dict[str, Any]]) -> str:
    """A mission that the solver could not win counts as lost by the cues."""
    solved = [one for one in trials if one["tank"] is not None]
    applies = [one["windows"] for one in solved if one["windows"] is not None]
    rates = (
        (len(solved), len(trials)),
        (sum(one["cues"] for one in trials), len(trials)),
        (sum(applies), len(applies)),
    )
    return f"{name:18}" + "".join(f"{won:8}/{count:<4}" for won, count in rates)


def main(first: int | str = 0, count: int | str = 300, log: str | None = None) -> None:
    lines = Path(log).read_text("utf-8").splitlines() if log and Path(log).exists() else []
    kept = {one["seed"]: one for one in map(json.loads, lines)}
    trials = []
    for seed in range(int(first), int(first) + int(count)):
        trials.append(found := trial(seed, kept.get(seed, {})))
        if found["cues"] is False or found["windows"] is False:
            print(kind_of(seed), found, flush=True)
        if log and found != kept.get(seed):
            with Path(log).open("a", encoding="utf-8") as file:
                print(json.dumps(found), file=file)
    print(f"{'':18}{'Solved':>11}{'Cues win':>14}{'Burn arrives':>16}")
    for kind in KINDS:
        print(summary(kind, [one for one in trials if kind_of(one["seed"]) == kind]))
    print(summary("all", trials))


if __name__ == "__main__":
    main(*sys.argv[1:])
