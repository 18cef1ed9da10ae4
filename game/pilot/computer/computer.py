"""One flight's plan. It keeps the nodes on the ship's path, and cues the first of them."""

import math
from collections.abc import Iterable
from dataclasses import replace

from game.orbit.vectors import ZERO, dot, norm, scaled
from game.pilot.cockpit import Cockpit, Controls
from game.pilot.computer.coast import Coast
from game.pilot.computer.nodes import (
    MOST_NODES,
    ManoeuvreNode,
    Pin,
    Step,
    cut_short,
    repinned,
    step_of,
)
from game.pilot.computer.sights import Crossing, crossings, later_intercept, next_encounter
from game.pilot.computer.sketch import Sketcher
from game.pilot.computer.steering import Steering
from game.pilot.computer.targets import candidates, mission_target, outlying_target
from game.pilot.guide.aims import Advice
from game.pilot.guide.cue import GET_READY
from game.planning.approach import Encounter
from game.planning.axes import on_orbit_axes
from game.sim.components import Centre
from game.sim.forecast import MAX_WORK, Forecast
from game.sim.mission.targets import OrbitTarget
from game.sim.readout import Readout

_DONE = 2  # tolerances: with no more than this left, letting go ends the burn
# A rest is not worth a cue if it is under this share of the burn, and these seconds of thrust.
_REST_SHARE, _REST_SECONDS = 0.02, 0.001
_ON_TIME = 0.5  # paces either side of a node in which it can be flown
_GRACE = 3.0  # seconds at 1x, for which a node always outlives its time


class Computer:
    """`steps` are the nodes that the path is known to reach, which may lag behind `nodes`."""

    def __init__(self, cockpit: Cockpit) -> None:
        self.cockpit = cockpit
        self.nodes: list[ManoeuvreNode] = []
        self.steps: list[Step] = []
        self.past: list[ManoeuvreNode] = []  # those that were flown, or went by
        self.missed = 0  # nodes that went by unflown
        self._chosen: Centre | None = None
        self._target: tuple[object, Centre | None] = (None, None)
        self._coast: tuple[object, Coast] | None = None
        self._steering: Steering | None = None
        self._sketcher = Sketcher()
        self._pushed_at = -math.inf
        self._sights: tuple[object, float, Encounter | None, list[Crossing]] | None = None
        self._approach: tuple[object, Encounter | None] = (None, None)
        self._intercept: tuple[object, float, Encounter | None] = (None, 0.0, None)
        cockpit.guide.advisers.append(self._advise)

    @property
    def target(self) -> Centre | None:
        """The player's choice, or else the mission's."""
        return self._target_for(self.cockpit.readout)

    def next_target(self) -> None:
        """Go round the bodies, and back to the mission's own."""
        bodies: list[Centre | None] = [None, *candidates(self.cockpit.readout)]
        now = bodies.index(self._chosen) if self._chosen in bodies else 0
        self._chosen = bodies[(now + 1) % len(bodies)]

    @property
    def cueing(self) -> bool:
        """Whether the cockpit's cue is a node's."""
        return self._steering is not None

    @property
    def first_burn(self) -> Step | None:
        """The first step that is not empty."""
        return next((step for step in self.steps if step.size), None)

    @property
    def coast(self) -> Coast:
        """The ship's own, from now or earlier."""
        return self._coast_for(self.cockpit.readout)

    def own_path(self, readout: Readout) -> Forecast:
        """The ship's forecast to draw, carried through any flyby at which it stops."""
        return self._sketcher.completed(readout.forecast, _path_key(readout))

    def stretches(self) -> list[Forecast]:
        """The path after each step, as far as the next."""
        ends = [step.node.time for step in self.steps[1:]] + [math.inf]
        return [cut_short(step.drawn, end) for step, end in zip(self.steps, ends, strict=False)]

    def sights(self) -> tuple[Encounter | None, list[Crossing]]:
        """On the path after the last burn. They are kept until it changes, or one is passed."""
        readout, target = self.cockpit.readout, self.target
        last = next((step for step in reversed(self.steps) if step.size), None)
        key = (last.after if last else _path_key(readout), target, readout.open)
        if self._sights is None or self._sights[0] != key or readout.time > self._sights[1]:
            forecast = last.forecast if last else readout.forecast
            outlying = outlying_target(readout) if self._chosen is None else None
            passed = target if outlying is None else outlying
            near = None if passed is None else self._pass_by(passed, forecast, key)
            goals = [objective.target for objective in readout.remaining]
            tilted = any(isinstance(g, OrbitTarget) and g.inclination is not None for g in goals)
            level = target is None or target == readout.primary
            wanted = not level or tilted or not goals
            nodes = crossings(forecast, None if level else target) if wanted else []
            times = [sight.time for sight in (near, *nodes) if sight]
            times += [leg.start + (leg.end - leg.start) / 16 for leg in forecast.legs[:1]]
            self._sights = (key, math.inf if last else min(times, default=math.inf), near, nodes)
        return self._sights[2:]

    def approach_after(self, step: Step) -> Encounter | None:
        """To the target, if no later node were flown."""
        if self._approach[0] != (step.after, target := self.target):
            near = None if target is None else next_encounter(step.forecast, target)
            legs = step.forecast.legs
            soon = near and legs and near.time <= legs[0].end
            if target is not None and step.node.pin == Pin("approach", target):
                near = Encounter.on(step.after.path(step.node.time), target, step.node.time)
            elif target is not None and step.primary == target and not soon:
                # The node is at the pass or just after it, so the path from there only recedes.
                since = max(step.before.start, self.cockpit.readout.time)
                near = next_encounter(step.before.forecast(since), target)
            self._approach = ((step.after, target), near)
        return self._approach[1]

    def _pass_by(self, target: Centre, forecast: Forecast, key: object) -> Encounter | None:
        """On a forecast, or laps beyond it. That longer look is kept, and waits out a burn."""
        readout = self.cockpit.readout
        if readout.thrust != ZERO or target == readout.primary or not forecast.legs:
            return next_encounter(forecast, target)
        if self._intercept[0] != key or readout.time > self._intercept[1]:
            found, leg = later_intercept(forecast, target), forecast.legs[-1]
            self._intercept = (
                key,
                found.time if found else leg.end + 3 * (leg.end - leg.start),
                found,
            )
        return self._intercept[2] or next_encounter(forecast, target)

    def plan(self, nodes: Iterable[ManoeuvreNode]) -> None:
        """Replace the nodes. Those at the start that are the same keep their paths."""
        self.nodes = list(nodes)
        self._stand_down()
        self._lay_out(self.cockpit.readout)
        self.cockpit.refresh()

    def inherit(self, earlier: "Computer") -> None:
        """Take over the plan of an earlier attempt, with the nodes that are ahead once more."""
        nodes, now = [*earlier.past, *earlier.nodes], self.cockpit.readout.time
        self._chosen = earlier._chosen
        self.past = [node for node in nodes if node.time < now]
        self.plan([node for node in nodes if node.time >= now][:MOST_NODES])

    def interrupt(self) -> None:
        """Make a burn that is under way a node again, of what is left of it."""
        readout = self.cockpit.readout
        if self._steering and self._steering.lit:
            left = on_orbit_axes(self._steering.to_gain(readout.time), readout.state)
            self.plan([ManoeuvreNode(readout.time, left), *self.nodes[1:]])

    def think(self) -> None:
        """Work a little more on any steps that are missing, while time stands still."""
        if (known := len(self.steps)) < len(self.nodes):
            self._lay_out(self.cockpit.readout)
            if len(self.steps) > known:
                self.cockpit.refresh()

    def steer(self, controls: Controls) -> Controls:
        """While a node is due, its key pushes along the whole of the burn that is left."""
        steering, readout = self._steering, self.cockpit.readout
        if steering is None:
            return controls
        held = (controls.prograde, controls.radial, controls.normal)
        throttle = dot(held, steering.whole.vector) / steering.step.size
        if controls.heading is not None:
            throttle = controls.prograde
        early = min(GET_READY * self._second, _ON_TIME * steering.step.pace)
        start = steering.step.node.time - self._duration(steering.step) / 2
        if throttle <= 0 or readout.time < start - early:
            return controls
        steering.lit, self._pushed_at = True, readout.time
        self.cockpit.guide.leave_route()
        return Controls(*scaled(steering.direction(readout.time), throttle), controls.fine)

    @property
    def _second(self) -> float:
        return self.cockpit.world.settings.time_scale

    def _duration(self, step: Step) -> float:
        return step.size / self.cockpit.guide.acceleration

    def _advise(self, readout: Readout) -> Advice | None:
        if not self.nodes:
            return None
        if (steering := self._steering) and (steering.lit or readout.thrust == ZERO):
            step, tolerance = steering.step, steering.whole.tolerance
            left = steering.left(readout.time) if steering.lit else step.size
            patience = max(_ON_TIME * step.pace, _GRACE * self._second, self._duration(step))
            missed = readout.time > max(step.node.time, self._pushed_at) + patience
            instant = _REST_SECONDS * self._second * self.cockpit.guide.acceleration
            done = max(_DONE * tolerance, min(_REST_SHARE * step.size, instant))
            if missed or (left <= done and readout.thrust == ZERO):
                self.missed += missed
                self._drop_through(step)
            elif steering.lit:
                whole = steering.whole
                need = whole._replace(delta_v=math.copysign(max(left, tolerance), whole.delta_v))
                return Advice(steering, readout.time, need)
        self._lay_out(readout)
        first = self.first_burn
        if first is None:
            self._steering = None
            return None
        if self._steering is None or self._steering.step is not first:
            self._steering = Steering(first, readout.path)
        return Advice(self._steering, first.node.time, self._steering.whole)

    def _drop_through(self, step: Step) -> None:
        done = self.steps.index(step) + 1
        self.past += self.nodes[:done]
        self.nodes, self.steps = self.nodes[done:], []
        self._stand_down()

    def _stand_down(self) -> None:
        if self._steering:
            self._steering.lit = False
        self._steering = None

    def _lay_out(self, readout: Readout) -> None:
        if self._steering and self._steering.lit:
            return
        kept, self.steps = self.steps, []
        before, since = self._coast_for(readout), readout.time
        for number, node in enumerate(self.nodes):
            step = kept[number] if number < len(kept) else None
            if step is None or step.node != node or step.before is not before:
                node = repinned(node, before, since, self._target_for(readout))
                node = replace(node, time=max(node.time, since))
                if not before.extend(node.time, MAX_WORK) or node.time >= before.impact:
                    break
                step = step_of(node, before)
                self.nodes[number] = step.node
            self.steps.append(step)
            before, since = step.after, max(step.node.time, since)

    def _coast_for(self, readout: Readout) -> Coast:
        if self._coast is None or self._coast[0] != _path_key(readout):
            self._coast = (_path_key(readout), Coast.of(readout))
        return self._coast[1]

    def _target_for(self, readout: Readout) -> Centre | None:
        if self._target[0] != (readout.open, readout.primary):
            self._target = ((readout.open, readout.primary), mission_target(readout))
        return self._target[1] if self._chosen is None else self._chosen


def _path_key(readout: Readout) -> object:
    """The same for as long as the coast ahead is."""
    return readout.path.version, readout.time if norm(readout.thrust) else None
