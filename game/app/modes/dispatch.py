"""A tour in the window: which job the pilot is heading for, and what the keys mean there."""

from dataclasses import replace
from functools import partial

from game.app.flight.add_on import AddOn
from game.app.input.actions import Control
from game.app.scenes.help import flight_controls
from game.modes.courier_guide import CourierAdviser
from game.pilot.cockpit import Controls
from game.pilot.guide.cue import Cue
from game.pilot.mistakes import Mistakes
from game.render.courier.board import cards
from game.render.flight.frame import Frame
from game.render.widgets import Ui
from game.sim.command import Command
from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.state import Courier, CourierJob
from game.sim.readout import Readout
from game.sim.stepping import mission_of

_KEYS = {f"warp_{number + 1}": number for number in range(4)}
_CHOOSE = "{focus} chooses a job."
_CHOOSE_UPGRADE = "The clock waits. {focus} chooses a job, and flying it wins its upgrade."
_NEAR = 0.08  # of a job's radius: an apsis that is on its way there
_LONGEST_CUT = 40  # ticks after a delivery in which a key that is still held does nothing
_SECOND_PRESS = 3 * TICKS_PER_SECOND  # in which Retry must be pressed again


class Dispatch(AddOn):
    """The choice only aims the guide and the camera. Any job on offer pays when it is met."""

    def start(self) -> None:
        self._mission = mission_of(self.flight.world)
        self._courier = self.flight.world.find(self._mission.ship, Courier)
        if courier := self._courier:
            self._met, self._burning = self._mission.met, False
            self._engine_cut = False  # after a delivery in mid-burn
            self._wait_due = False  # There is more to read than the clock allows.
            self._retry_until = -1  # on the run timer
            self._deal(courier)

    def returned(self) -> None:
        if self._courier:
            self.flight.controls = tuple(map(_on_tour, flight_controls(self.app)))

    def _deal(self, courier: Courier) -> None:
        """Put forward the circle that is always on offer or, short of fuel, the cheapest job."""
        job = max(courier.jobs, key=lambda job: (job.kind == "circle", job.fare))
        world = self.flight.world
        if job.ideal > world.path(self._mission.ship).fuel(world.time):
            job = min(courier.jobs, key=lambda job: job.ideal)
        self._choose(job)
        self._fresh = True  # Neither a key nor a burn has chosen yet.

    def _choose(self, job: CourierJob) -> None:
        cockpit, self._job, self._fresh = self.flight.cockpit, job, False
        cockpit.chosen = job.objective
        cockpit.guide.follow(CourierAdviser(self.flight.world, job))
        # The last job's burn was not missed, but dropped.
        cockpit.mistakes = Mistakes(self.flight.level.time_scale)
        cockpit.refresh()

    def _pick(self, courier: Courier, number: int) -> None:
        self.app.sound.play("move")
        self._choose(courier.jobs[number])

    def act(self, action: str) -> bool:
        if (courier := self._courier) is None or self.flight.report or self.flight.planning:
            return False
        if action == "focus":
            now = [job.objective for job in courier.jobs].index(self._job.objective)
            self._pick(courier, (now + 1) % len(courier.jobs))
        elif action in _KEYS:
            self._pick(courier, min(_KEYS[action], len(courier.jobs) - 1))
        elif action == "retry" and self._mission.met:
            return self._holds_back_retry()
        else:
            return False
        return True

    def _holds_back_retry(self) -> bool:
        """Its key is beside the engine's, and one slip must not throw a long run away."""
        if (now := self.flight.world.ticks) <= self._retry_until:
            return False
        self._retry_until = now + _SECOND_PRESS
        self.app.notify(f"{self.app.devices.labels['retry']} again gives up this run")
        return True

    def handle(self, controls: Controls) -> Controls:
        """A first burn away from the job that was put forward picks the nearest on that side."""
        if self._courier and self._engine_cut:
            since = self.flight.world.ticks - self._courier.delivered_at
            self._engine_cut = self.flight.helm.touched and since < _LONGEST_CUT
            return Controls(heading=controls.heading)
        if (courier := self._courier) and self._fresh and controls.prograde:
            readout, self._fresh = self.flight.cockpit.readout, False
            size = (readout.orbit.periapsis + readout.orbit.apoapsis) / 2
            ahead = [job for job in courier.jobs if (job.radius - size) * controls.prograde > 0]
            against = "retrograde" if controls.prograde > 0 else "prograde"
            if ahead and self.flight.cockpit.cue.action == against and controls.heading is None:
                self._choose(min(ahead, key=lambda job: job.ideal))
        return controls

    def ticked(self, command: Command) -> None:
        if (courier := self._courier) is None or self._mission.outcome != "flying":
            return
        if self._mission.met > self._met:
            self._hear_delivery(courier)
        elif self._burning and not command.throttled:
            self._follow_the_orbit(courier, self.flight.cockpit.readout)
        self._burning = command.throttled and not self._engine_cut
        if self._wait_due and not self._engine_cut:
            self._wait_due, self.flight.waiting = False, True
            self.flight.cockpit.warp.choose(1)

    def _hear_delivery(self, courier: Courier) -> None:
        """A key that is still held was meant for the last job, and would be charged to the next."""
        self._met, self._engine_cut = self._mission.met, self.flight.helm.touched
        self._deal(courier)
        if arrived := courier.done_here == 0:
            self.flight.view.camera.cut()
        self._wait_due = arrived or courier.jobs[0].upgrade is not None

    def _follow_the_orbit(self, courier: Courier, readout: Readout) -> None:
        """A burn that leaves an apsis at another job, and none at this one, has chosen that."""

        def reached(job: CourierJob) -> bool:
            apsides = (readout.orbit.periapsis, readout.orbit.apoapsis)
            return any(abs(apsis / job.radius - 1) < _NEAR for apsis in apsides)

        direct = self._job.kind in ("circle", "apsis") and readout.primary == courier.planet.body
        if direct and not reached(self._job):
            for job in courier.jobs:
                if job.kind != "leave" and reached(job):
                    self._choose(job)

    def dress(self, frame: Frame) -> Frame:
        if (courier := self._courier) is None or self.flight.report:
            return frame
        readout, prompt = frame.readout, frame.prompt
        if readout.primary == courier.planet.body and readout.orbit.apoapsis < 2 * max(
            job.radius for job in courier.jobs
        ):  # The camera frames every open objective: keep those near the planet in view.
            near = [job.objective for job in courier.jobs if job.kind not in ("moon", "landing")]
            frame = replace(frame, readout=replace(readout, open=(*readout.open, *near)))
        if "{retry}" in prompt:
            prompt = _without_retry(self.flight.cockpit.cue)
        if self._engine_cut:
            prompt = "Delivered. Let go!"
        elif self.flight.waiting and courier.jobs[0].upgrade:
            prompt = _CHOOSE_UPGRADE if self._fresh else prompt
        elif self._fresh and self._mission.met < 2:
            prompt = f"{_CHOOSE} {prompt}"
        return replace(frame, prompt=prompt if self.app.settings.prompts else frame.prompt)

    def draw(self, ui: Ui) -> None:
        if (courier := self._courier) and self.app.scene is self.flight and not self.flight.report:
            for number, card in enumerate(cards(courier)):
                self.app.pointer.add(card, partial(self._pick, courier, number))


def _without_retry(cue: Cue) -> str:
    """Where a mission would be begun again, a tour has other jobs, and a score to lose."""
    if cue.phase == "danger":
        return "Impact ahead! Try {radial_out} and {prograde}."
    lack = "No simple route to this job." if cue.affordable else "Not enough fuel for this job."
    return f"{lack} {{focus}} chooses another."


def _on_tour(control: Control) -> Control:
    """A row of the help, with the meaning that its key has here."""
    if control.action == "focus":
        return replace(control, heading="Run", meaning="Choose the next job")
    if control.gesture == "1–9":
        return Control("Run", "Choose that job", gesture="1–4")
    return control
