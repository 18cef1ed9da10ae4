"""Two scripted pilots fly Courier's tours: python -m scripts.courier_pilots [TOURS] [FIRST]

Both obey the guide, in long strides, and pay on the clock for a person's pauses. One takes the
first job on the board, and the other weighs them. Neither has a favourite upgrade.
"""

import math
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable

from game.modes.courier_guide import CourierAdviser
from game.modes.tours import tour_level
from game.orbit.vectors import ZERO, scaled
from game.pilot.guide.cue import Cue, direction_of, obedient_throttle
from game.pilot.guide.rule_guide import RuleGuide
from game.planning.conic import pace
from game.runs.recorder import Recorder
from game.sim import World
from game.sim.command import FULL, Command
from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.state import Courier, CourierJob
from game.sim.readout import read
from game.sim.stepping import mission_of

Policy = Callable[[World, Courier], CourierJob]

# Ticks at 1x: to read the board, to get ready for a burn, and to ease out of it.
_READING, _READY, _EASING = 100, 80, 30
_CLOSE_UP = {"landing": 360, "dive": 150}  # and for what the game shows at 1x
_STRIDE = 0.85  # of a burn or a wait, that is flown between two looks
# Real seconds that each kind of job takes from a circle. Leaving a moon takes more.
_SECONDS = {
    "apsis": 4,
    "circle": 7,
    "station": 11,
    "dive": 7,
    "moon": 22,
    "landing": 30,
    "leave": 6,
}


def first_job(world: World, courier: Courier) -> CourierJob:
    return courier.jobs[0]


def best_job(world: World, courier: Courier) -> CourierJob:
    """The most points a second, counting the time and the fuel that a job leaves in hand."""
    mission = mission_of(world)
    attack, path = mission.score_attack, world.path(mission.ship)
    assert attack is not None
    fuel, spent = path.fuel(world.time), path.spent(world.time)
    clock = (attack.deadline - world.ticks) / TICKS_PER_SECOND
    rate = 25 * courier.fare_factor  # the points that a second is usually worth

    def worth(job: CourierJob) -> float:
        seconds = _SECONDS[job.kind]
        if 1.15 * job.ideal > fuel or seconds > clock:
            return -1e9 - job.ideal
        fare = courier.fare(job, world.ticks + seconds * TICKS_PER_SECOND, spent + job.ideal)
        gain = min(job.fuel - job.ideal * courier.mass, attack.tank - fuel)
        saved = (job.ticks / TICKS_PER_SECOND - seconds) * rate * (1 - clock / 75)
        onward = {"leave": 1000, "station": 300 * courier.damage}.get(job.kind, 0)
        return (fare + onward + saved + gain * (1 - fuel / attack.tank)) / (seconds + 2)

    return max(courier.jobs, key=worth)


def fly_tour(tour: int, policy: Policy, most_jobs: float = math.inf) -> Recorder:
    """To the end of the run, or to so many deliveries."""
    level = tour_level(tour)
    recorder = Recorder(level, level.world())
    recorder.pilot = "machine"
    world, mission = recorder.world, mission_of(recorder.world)
    while mission.outcome == "flying" and mission.met < most_jobs:
        _fly_job(recorder, job := policy(world, world.get(mission.ship, Courier)))
        recorder.fly(Command(), _READING + _CLOSE_UP.get(job.kind, 0))
    return recorder


def _fly_job(recorder: Recorder, job: CourierJob) -> None:
    world, mission = recorder.world, mission_of(recorder.world)
    met, tick, last = mission.met, world.settings.time_scale / TICKS_PER_SECOND, Cue()
    guide = RuleGuide(mission.acceleration, CourierAdviser(world, job), refuels=True)

    def coast(span: float, pause: int = 0) -> None:
        """At top warp, but for a pause at the end. It stops at a delivery."""
        base_ticks = max(math.ceil(span / tick), 1)
        whole, rest = divmod(max(base_ticks - pause, 0), mission.max_warp)
        stages = [(mission.max_warp, 20)] * (whole // 20) + [(mission.max_warp, whole % 20)]
        for warp, ticks in (*stages, (rest, rest > 0), (1, min(pause, base_ticks))):
            if mission.met == met:
                recorder.fly(Command(warp=warp), ticks)

    while mission.outcome == "flying" and mission.met == met:
        readout = read(world).toward(job.objective)
        cue = guide.cue(readout)
        throttle, last = obedient_throttle(cue, last, mission.acceleration * tick), cue
        radian = pace(readout.state, readout.mu)
        if cue.action and throttle:
            lasts = min(_STRIDE * cue.delta_v / mission.acceleration, radian / 4)
            x, y, z = map(math.ceil, scaled(direction_of(cue.action), throttle * FULL))
            recorder.fly(Command(x, y, z), max(int(lasts / tick), 1))
        elif readout.thrust != ZERO:
            recorder.fly(Command(), 1 if job.kind == "landing" else _EASING)
        elif cue.time < math.inf and (legs := readout.forecast.legs):
            crossing = legs[0].end - world.time + tick if legs[0].ending else math.inf
            far = cue.countdown > 3 * radian
            span = _STRIDE * cue.countdown if far else cue.countdown
            coast(min(span, crossing), 0 if far or crossing < span else _READY * bool(cue.action))
        else:
            landing = job.kind == "landing" and readout.primary == job.objective.centre
            coast(20 * tick if landing else radian, _EASING)


def _summary(name: str, runs: list[Recorder]) -> float:
    results = [run.replay().result for run in runs]
    scores = [result.score or 0 for result in results]
    minutes = sorted(result.seconds / 60 for result in results)
    endings = Counter(mission_of(run.world).reason for run in runs)
    print(
        f"{name}: mean {statistics.mean(scores):,.0f}, median {statistics.median(scores):,.0f}"
        f", best {max(scores):,}; median {statistics.median(len(r.splits) for r in results)} jobs; "
        f"minutes: median {statistics.median(minutes):.1f}, longest {minutes[-1]:.1f}"
    )
    print("  " + "; ".join(f"{count} × {reason}" for reason, count in endings.most_common()))
    return statistics.mean(scores)


def main(arguments: list[str]) -> int:
    count, first = map(int, [*arguments, *("50", "1")[len(arguments) :]])
    tours, began = range(first, first + count), time.process_time()
    taking = _summary("Takes the first", [fly_tour(tour, first_job) for tour in tours])
    weighed = [fly_tour(tour, best_job) for tour in tours]
    ratio = _summary("Weighs its jobs", weighed) / taking
    weighed.sort(key=lambda run: -(run.replay().result.score or 0))
    best = [run.world for run in weighed[: max(count // 2, 1)]]
    fitted = Counter(
        name for world in best for name in {*world.get(mission_of(world).ship, Courier).upgrades}
    )
    shares = {name: runs / len(best) for name, runs in fitted.most_common()}
    print(f"Weighing scores {ratio:.2f} times as much. Upgrades in its best {len(best)} runs:")
    print("  " + ", ".join(f"{name} {share:.0%}" for name, share in shares.items()))
    print(f"{time.process_time() - began:.0f} s of CPU")
    return 0 if ratio >= 1.5 and max(shares.values(), default=0) <= 0.7 else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
