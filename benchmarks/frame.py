"""The time of a 1920x1080 frame during a burn, taken in turns with the last release's.

A frame is all that the game does: input, the step, the forecast, a ghost, sound, every effect and
drawing. Only handing the picture to a display is left out. Each system is flown at spans from the
ship's hull to the whole system, and has a row for the span at which each of the two is slowest.

A shared machine's speed drifts from burn to burn, which the 99th percentile of all frames includes.
"Spread" leaves that out: it is the 99th percentile over the median within a typical burn.
"""

import copy
import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from benchmarks._player import Player, playing
from benchmarks._release import RELEASE, ROOT, environment, unpacked
from game.app.flight.add_on import AddOn
from game.level import Level, level_from_document, load_level
from game.pilot.cockpit import Guidance
from game.render.flight.frame import Frame, Ghost
from game.render.ui.figures import Figures
from game.sim.command import Command
from game.sim.stepping import step

SPANS = 22
SCOUTING_FRAMES = 12
FRAMES = 150  # about a whole burn for the Moon
BURNS = 24  # With fewer, a median can fall in a slow spell of the host for one copy alone.
PAINTING = 3.0  # s, after an untimed burn, in which threads finish the faces and sounds
SETTLING_FRAMES = 15  # the fade from the menu
HEADINGS = f"{'median':>8}{'99%':>7}{'spread':>8}"


class WeakerGhost(AddOn):
    """The player's own flight at half thrust. Free flight has no records to take a ghost from."""

    def start(self) -> None:
        self._world = self.flight.level.world()

    def ticked(self, command: Command) -> None:
        step(self._world, command._replace(prograde=command.prograde // 2))

    def dress(self, frame: Frame) -> Frame:
        world = self._world
        ghost = Ghost("Best", *world.path(world.mission.ship).state(world.time))
        return replace(frame, ghosts=(ghost,))


def burn_times(
    player: Player, level: Level, span: float | None, count: int, clock: Callable[[], float]
) -> list[float]:
    """Milliseconds for each frame. With no `span`, the camera frames the mission."""
    flight = player.fly(level, WeakerGhost)
    if span:
        flight.view.camera.hold_span(span)
        flight.view.camera.cut()
    for _ in range(SETTLING_FRAMES):
        player.frame(draw=False)
    while flight.cockpit.cue.phase == "wait":
        player.obey(flight)
        player.frame(draw=False)
    player.frame()
    player.hold("prograde")
    times = [player.frame(clock=clock) for _ in range(count)]
    assert any(flight.cockpit.readout.thrust), "the engine stopped"
    return times


def slowest_span(player: Player, level: Level, clock: Callable[[], float]) -> float:
    spans = np.geomspace(*player.fly(level).view.camera.limits, SPANS).tolist()
    return max(
        spans,
        key=lambda s: np.median(burn_times(player, level, s, SCOUTING_FRAMES, clock)),
    )


def crowded(name: str, belt_count: int) -> Level:
    """A system whose belts are one of so many objects."""
    document = copy.deepcopy(load_level(name).document)
    document["belts"] = [{**document["belts"][0], "count": belt_count}]
    return level_from_document(document)


class Timer:
    """The game in `tree`, in a process of its own, which answers what `_frame_timer` is asked."""

    def __init__(self, tree: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("_frame_timer.py")],
            env=environment(tree) | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, **question: object) -> Any:
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self) -> None:
        self._process.communicate()


def summary(burns: ArrayLike) -> str:
    """Of the frame times of several burns, to go under `HEADINGS`."""
    median, worst = np.percentile(burns, [50, 99])
    spread = np.median(np.percentile(burns, 99, axis=1) / np.median(burns, axis=1))
    return f"{median:>8.2f}{worst:>7.2f}{spread:>8.2f}"


def print_against_release(clock: str = "perf_counter") -> None:
    print(f"{'ms a frame':30}{'span':>14}{HEADINGS}{RELEASE:>10}{HEADINGS}{'ratio':>8}")
    with closing(Timer(ROOT)) as ours, closing(Timer(unpacked())) as theirs:
        for title, name, belt, search in (
            ("moonshot, own framing", "moonshot", 0, False),
            ("sol", "sol", 0, True),
            ("halcyon", "halcyon", 0, True),
            ("sol, 100,000 belt objects", "sol", 100_000, True),
            ("halcyon, 100,000 belt objects", "halcyon", 100_000, True),
        ):
            scene, timers = {"level": name, "belt": belt, "clock": clock}, (ours, theirs)
            spans = {timer.ask(**scene) for timer in timers} if search else {None}
            for span in sorted(spans):
                for timer in timers:
                    timer.ask(**scene, span=span)
                time.sleep(PAINTING)
                turns = [[timer.ask(**scene, span=span) for timer in timers] for _ in range(BURNS)]
                now, before = np.swapaxes(turns, 0, 1)
                shown = Figures(load_level(name).si).distance(span) if span else ""
                print(
                    f"{title:30}{shown:>14}{summary(now)}{'':10}{summary(before)}"
                    f"{np.median(now) / np.median(before):>8.2f}",
                    flush=True,
                )


def close_up_levels() -> dict[str, Level]:
    """The Free flight of the Earth and the Moon, begun in orbit, near the ground and in the air."""
    document = load_level("free-earth-moon").document

    def from_state(body: str, radius: str, up: str, east: str) -> Level:
        orbit = {"around": body, "position": [radius, 0, 0], "velocity": [up, east, 0]}
        ship = {**document["ship"], "orbit": orbit, "acceleration": "2.5 m/s2"}
        return level_from_document({**document, "ship": ship, "warp": 1, "time_scale": 1})

    return {
        "Low orbit of the Moon": from_state("Moon", "1840 km", "0 m/s", "1632 m/s"),
        "Landing on the Moon": from_state("Moon", "1737.5 km", "-5 m/s", "10 m/s"),
        "Low orbit of the Earth": from_state("Earth", "6771 km", "0 m/s", "7672 m/s"),
        "Landing on the Earth": from_state("Earth", "6371.5 km", "-60 m/s", "465 m/s"),
        "Diving through its air": from_state("Earth", "6441 km", "-400 m/s", "10500 m/s"),
    }


def print_new_scenes(clock: Callable[[], float] = time.perf_counter) -> None:
    """Those that the release does not have, taken in turns."""
    levels, times = close_up_levels(), defaultdict(list)
    with playing() as player:
        for turn in range(BURNS + 1):
            if turn == 1:
                times.clear()
                time.sleep(PAINTING)
            for title, level in levels.items():
                player.fly(level).guidance = Guidance.NONE
                for _ in range(2 * SETTLING_FRAMES):
                    player.frame()
                player.hold("prograde")
                times[title].append([player.frame(clock=clock) for _ in range(FRAMES)])
            player.race(load_level("moonshot"))
            times["A split screen"].append([player.frame(clock=clock) for _ in range(FRAMES)])
    print(f"\n{'ms a frame':44}{HEADINGS}")
    for title, taken in times.items():
        print(f"{title:44}{summary(taken)}")


if __name__ == "__main__":
    print_against_release()
    print_new_scenes()
