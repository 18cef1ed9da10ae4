"""What a player can do to a plan: add a node, move it, change it, or have it worked out."""

import math
from dataclasses import replace
from functools import partial

from game.errors import UserError
from game.orbit.kepler import period_of
from game.orbit.vectors import ZERO, Vector, norm
from game.pilot.computer.coast import Coast
from game.pilot.computer.computer import Computer
from game.pilot.computer.nodes import MOST_NODES, ManoeuvreNode, Pin, Step, landmarks
from game.pilot.computer.sights import later_intercept, next_encounter
from game.pilot.computer.targets import arrival_at
from game.pilot.job import Progress, unwatched
from game.planning.conic import Conic, pace
from game.planning.targeting.midcourse import Correction
from game.sim.forecast import Forecast

_FIRST_PLACE = 0.8  # paces on, for a node with no landmark to go to
_CORRECTION = 0.12  # of the way to the target, for a new node that is to be aimed


class PlanEditor:
    """`chosen` is the index of the node being edited. What cannot be done is a UserError."""

    def __init__(self, computer: Computer) -> None:
        self.computer = computer
        self.chosen = 0
        computer.interrupt()

    @property
    def node(self) -> ManoeuvreNode | None:
        nodes = self.computer.nodes
        return nodes[self.chosen] if nodes else None

    @property
    def step(self) -> Step | None:
        """The chosen node's, unless the path does not get there, or not yet."""
        steps = self.computer.steps
        return steps[self.chosen] if self.chosen < len(steps) else None

    @property
    def stranded(self) -> bool:
        """Whether the path ends in an impact before the chosen node."""
        steps, nodes = self.computer.steps, self.computer.nodes
        if not len(steps) <= self.chosen < len(nodes):
            return False
        return self.lead_in(len(steps))[0].impact <= nodes[len(steps)].time

    def choose_next(self) -> None:
        self.chosen = (self.chosen + 1) % max(len(self.computer.nodes), 1)

    def add(self, node: ManoeuvreNode) -> None:
        """In its place by time. It takes over from a chosen node that is still empty."""
        nodes = [old for old in self.computer.nodes if old is not self.node or norm(old.change)]
        if len(nodes) >= MOST_NODES:
            raise UserError(f"A plan holds at most {MOST_NODES} burns.")
        self.chosen = sum(old.time <= node.time for old in nodes)
        self.computer.plan([*nodes[: self.chosen], node, *nodes[self.chosen :]])

    def add_next(self) -> None:
        """After the last node: at the guide's burn point, at the target, or at a landmark."""
        cue = self.computer.cockpit.cue
        if self.node and self.node.change == ZERO:
            raise UserError("This burn is still empty. Give it some delta-v, or remove it.")
        if not self.computer.nodes and cue.phase == "wait":
            self.add(
                ManoeuvreNode(cue.time + cue.delta_v / self.computer.cockpit.guide.acceleration / 2)
            )
        else:
            self.add(self._next_place(apsides_only=False))

    def remove(self) -> None:
        nodes = self.computer.nodes
        self.computer.plan(nodes[: self.chosen] + nodes[self.chosen + 1 :])
        self.chosen = max(self.chosen - 1, 0)

    def tidy(self) -> None:
        """Drop the nodes that burn nothing."""
        self.computer.plan(node for node in self.computer.nodes if norm(node.change))
        self.chosen = 0

    def set_change(self, change: Vector) -> None:
        if node := self.node:
            self._put(replace(node, change=change, settles=False))

    def move_to(self, time: float) -> None:
        """No earlier than now, and neither past another node nor into the ground."""
        if (node := self.node) and self.chosen <= len(self.computer.steps):
            before, since = self.lead_in(self.chosen)
            last = min(self._next_time(), since + (before.impact - since) * (1 - 1e-6))
            self._put(replace(node, time=max(min(time, last), since), pin=None))

    def snap(self) -> None:
        """On to the next apsis, plane crossing or closest approach."""
        if (step := self.step) is None:
            return
        since = step.node.time + 1e-3 * step.pace
        ahead = landmarks(step.before.forecast(since), self.computer.target)
        if not ahead or ahead[0][0] > self._next_time():
            raise UserError("There is no apsis, plane crossing or approach ahead to move to.")
        self._put(replace(step.node, time=ahead[0][0], pin=ahead[0][1]))

    def settle(self) -> None:
        """Circularise, or match the target's speed: with an empty node, or else a new one."""
        node = self.node
        if node is None or node.change != ZERO:
            node = self._next_place(apsides_only=True)
        self.add(replace(node, settles=True))

    def shift_laps(self, laps: int) -> None:
        """To the same place on the orbit, so many laps later or earlier."""
        if (step := self.step) is None:
            return
        lap = period_of(*step.state, step.mu) if step.mu else math.inf
        if lap == math.inf:
            raise UserError("The path is open here, so it has no laps.")
        before, since = self.lead_in(self.chosen)
        time = step.node.time + laps * lap
        if not since <= time <= self._next_time():
            raise UserError(
                f"There is no room for this burn a lap {'later' if laps > 0 else 'earlier'}."
            )
        primary, state = before.state(time)
        if primary != step.primary or time >= before.impact:
            raise UserError("The path does not stay on this orbit for another lap.")
        # Other bodies make a real lap a little longer or shorter than the conic's.
        again = Conic(step.mu, time, state).passage(step.state.position, time - lap / 2)
        self._put(replace(step.node, time=max(again, since) if again < math.inf else time))

    def aim(self, progress: Progress = unwatched) -> None:
        """Correct the chosen node, or a new one early on the way, to pass the target well."""
        computer, target = self.computer, self.computer.target
        if target is None:
            raise UserError("There is no target to aim at.")
        name, step = computer.coast.rails.name(target), self.step
        before, since = self.lead_in(self.chosen if step else len(computer.steps))
        kept = step if step and not (step.node.pin and step.node.pin.body == target) else None
        forecast = kept.forecast if kept else before.forecast(since)
        near = later_intercept(forecast, target) or next_encounter(forecast, target)
        if near is None:
            raise UserError(f"Bring the path near {name} first, or pick a transfer window.")
        node = kept.node if kept else ManoeuvreNode(since + _CORRECTION * (near.time - since))
        arrival = arrival_at(computer.cockpit.readout, target)
        if near.primary == target:
            arrival = arrival.on_the_side_of((kept.after if kept else before).state(near.time)[1])
        shooting = before.shooting(node.time, arrival, partial(progress, 0.0))
        shot = shooting.corrected(Correction(node.time, node.change, near.time))
        if shot is None:
            raise UserError(f"No small change here reaches {name}. Try another place on the path.")
        aimed = replace(node, change=shot.change, settles=False, arrival=shot.arrival)
        (self._put if kept else self.add)(aimed)

    def lead_in(self, number: int) -> tuple[Coast, float]:
        """The coast that leads to a node, and the time from which it is flown."""
        now = self.computer.cockpit.readout.time
        if number == 0:
            return self.computer.coast, now
        step = self.computer.steps[number - 1]
        return step.after, max(step.node.time, now)

    def track(self) -> Forecast:
        """The path along which the chosen node can be dragged: the lap that it is on."""
        before, since = self.lead_in(self.chosen)
        forecast = before.forecast(since)
        if (step := self.step) and forecast.legs and step.node.time > forecast.legs[-1].end:
            lap = forecast.legs[-1].end - forecast.legs[-1].start
            return before.forecast(step.node.time - lap / 2)
        return forecast

    def _next_place(self, apsides_only: bool) -> ManoeuvreNode:
        target = self.computer.target
        before, since = self.lead_in(len(self.computer.steps))
        primary, state = before.state(since)
        beat = pace(state, before.rails.mu(primary))
        steps = self.computer.steps
        forecast = (
            steps[-1].forecast if steps and steps[-1].node.time == since else before.forecast(since)
        )
        if primary == target and forecast.legs and forecast.legs[0].ending == "leave":
            # A capture cannot wait for the next landmark, which lies outside the sphere.
            lows = [m.time for m in forecast.markers if (m.leg, m.kind) == (0, "periapsis")]
            return (
                ManoeuvreNode(lows[0], pin=Pin("periapsis", primary))
                if lows
                else ManoeuvreNode(since)
            )
        if target is not None and (intercept := later_intercept(forecast, target)):
            return ManoeuvreNode(intercept.time, pin=Pin("approach", target))
        ahead = [
            (time, pin)
            for time, pin in landmarks(forecast, target)
            if time > since + 0.02 * beat
            if not (apsides_only and pin.kind in ("ascending", "descending"))
        ]
        if at_target := [place for place in ahead if place[1].body == target] or ahead:
            return ManoeuvreNode(at_target[0][0], pin=at_target[0][1])
        end = forecast.legs[-1].end if forecast.legs else since
        return ManoeuvreNode(min(since + _FIRST_PLACE * beat, (since + end) / 2))

    def _next_time(self) -> float:
        """A pinned node is no bar, since it moves with the path."""
        later = self.computer.nodes[self.chosen + 1 :]
        return later[0].time if later and not later[0].pin else math.inf

    def _put(self, node: ManoeuvreNode) -> None:
        nodes = list(self.computer.nodes)
        nodes[self.chosen] = node
        self.computer.plan(nodes)
