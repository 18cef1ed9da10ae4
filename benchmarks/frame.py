"""A whole 1920x1080 frame during a burn: the command, the step, the readout, the cue and drawing.

Each system is flown with a ghost and every effect, at spans from the ship's hull to the whole
system, and the row is that of the slowest span. Showing the frame in a window is not included.
"""

import copy
import time

import numpy as np

from game.level import level_from_document, load_level
from game.pilot.cockpit import Cockpit, Controls
from game.render import warmup
from game.render.canvas import blank
from game.render.figures import Figures
from game.render.flight import FlightView
from game.render.frame import Frame, Ghost, TimerRow
from game.render.theme import STANDARD
from game.sim import warmup as sim_warmup
from game.sim.command import FULL, Command
from game.sim.stepping import step

SIZE = (1920, 1080)
MOON_LEVEL = "moonshot"
SPANS = 22
SCOUTING_FRAMES = 12
FRAMES = 150  # about a whole burn for the Moon
BURNS = 4


def frame_times(level, span, count, clock):
    """Milliseconds for each frame. With no `span`, the camera frames the mission."""
    ship, ghost = Cockpit(level.world()), level.world()
    while ship.cue.phase == "wait":
        command = ship.command(Controls())
        step(ship.world, command)
        step(ghost, command)
    view, surface = FlightView(level, ship.world), blank(SIZE)
    if span:
        view.camera.hold_span(span)
    times = []
    for _ in range(count + 3):
        start, before = clock(), ship.world.time
        step(ship.world, ship.command(Controls(prograde=1.0)))
        step(ghost, Command(prograde=FULL // 2))
        frame = Frame(
            ship.readout,
            ship.cue,
            time=(before + ship.world.time) / 2,
            prompt="Hold {prograde} until Ap touches the band.",
            keys={"prograde": "W"},
            timer_rows=(TimerRow("Best", "0:24.18", STANDARD.ghost),),
            ghosts=(Ghost("Best", *ghost.path(ghost.mission.ship).state(ghost.time)),),
        )
        view.update(1 / 60, frame, SIZE)
        view.draw(surface, frame)
        times.append(1000 * (clock() - start))
        assert any(ship.readout.thrust), "the engine stopped"
    return times[3:]


def slowest_span(level):
    spans = np.geomspace(*FlightView(level, level.world()).camera.limits, SPANS).tolist()
    return max(
        spans,
        key=lambda span: np.median(frame_times(level, span, SCOUTING_FRAMES, time.thread_time)),
    )


def crowded(name, belt_count):
    """A system with its first belt made up to so many objects."""
    document = copy.deepcopy(load_level(name).document)
    document["belts"][0]["count"] = belt_count
    return level_from_document(document)


def main(clock=time.perf_counter):
    warmup.warm_up()
    sim_warmup.warm_up()
    print(f"{'':34}{'span':>14}{'median':>10}{'99%':>10}")
    for title, level, search in (
        ("Moon level, own framing", load_level(MOON_LEVEL), False),
        ("sol", load_level("sol"), True),
        ("halcyon", load_level("halcyon"), True),
        ("sol, 100,000 belt objects", crowded("sol", 100_000), True),
    ):
        span = slowest_span(level) if search else None
        times = [frame_times(level, span, FRAMES, clock) for _ in range(BURNS)]
        median, worst = np.percentile(times, [50, 99])
        shown = Figures(level.si).distance(span) if span else ""
        print(f"{title:34}{shown:>14}{median:>7.2f} ms{worst:>7.2f} ms")


if __name__ == "__main__":
    main()
