"""A tour in the window: which job the pilot is heading for, and word of debris and upgrades."""

from dataclasses import replace
from functools import partial

from game.app.flight.add_on import AddOn
from game.modes.courier_guide import CourierAdviser
from game.orbit.vectors import ZERO
from game.pilot.cockpit import Controls
from game.pilot.mistakes import Mistakes
from game.render.courier.board import cards
from game.render.flight.frame import Frame
from game.render.stage import Stage
from game.render.widgets import Ui
from game.sim.command import Command
from game.sim.courier.debris import first_strike
from game.sim.courier.state import Courier, CourierJob, Handling
from game.sim.courier.upgrades import UPGRADES
from game.sim.readout import Readout
from game.sim.stepping import mission_of

_KEYS = {f"warp_{number + 1}": number for number in range(4)}
_CHOOSE = "{focus} chooses a job."
_CHOOSE_UPGRADE = "The job that you fly next wins its upgrade. {focus} chooses."
_DEBRIS = "Debris ahead! Tap {radial_in} or {radial_out} until the cross is gone."
_CARGO_NOTES: dict[Handling, str] = {
    "heavy": "Heavy cargo costs thrust and Δv for as long as it is aboard",
    "fragile": "Every burn shakes fragile cargo, and debris breaks it",
    "perishable": "Perishable cargo's fare runs down three times as fast",
}
_NEAR = 0.08  # of a job's radius: an apsis that is on its way there


class Dispatch(AddOn):
    """The choice only aims the guide and the camera. Any job on offer pays when it is met."""

    _explained: frozenset[Handling] = frozenset()

    def start(self) -> None:
        self._mission = mission_of(self.flight.world)
        self._courier = self.flight.world.find(self._mission.ship, Courier)
        self._strike: float | None = None  # when the coast meets debris
        self._looked: object = None
        if courier := self._courier:
            self._met, self._strikes = self._mission.met, courier.strikes
            self._burning, self._damage = False, courier.damage
            self._deal(courier)

    def _deal(self, courier: Courier) -> None:
        """Put forward the circle that is always on offer."""
        self._choose(max(courier.jobs, key=lambda job: (job.kind == "circle", job.fare)))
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
        else:
            return False
        return True

    def handle(self, controls: Controls) -> Controls:
        """A first burn away from the job that was put forward picks the nearest on that side."""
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
        if courier.strikes > self._strikes:
            self._hear_strike(courier)
        if self._mission.met > self._met:
            self._hear_delivery(courier)
        elif self._burning and not command.throttled:
            self._follow_the_orbit(courier, self.flight.cockpit.readout)
        self._burning, self._damage = command.throttled, courier.damage
        self._look_for_debris(courier, self.flight.cockpit.readout)

    def _hear_strike(self, courier: Courier) -> None:
        self._strikes, ink = courier.strikes, self.app.theme.palette
        if courier.damage <= self._damage:
            self.flight.view.call_out("Salvage", ink.gold)
            self.app.sound.play("pickup")
        else:
            self.flight.view.call_out("Debris strike", ink.danger)
            self.app.notify("The hull is damaged. A job at a station mends it", warning=True)
            self.app.sound.play("crash")

    def _hear_delivery(self, courier: Courier) -> None:
        flight, last, self._met = self.flight, courier.last, self._mission.met
        self._deal(courier)
        if last and last.upgrade:
            self.app.notify(f"{UPGRADES[last.upgrade].title}: {UPGRADES[last.upgrade].effect}")
            self.app.sound.play("medal")
        if last and last.kind == "landing":
            self.app.notify("The base's catapult puts you back in orbit")
        if arrived := last and last.kind == "leave":
            name = flight.world.rails.name(courier.planet.body)
            self.app.notify(f"You arrive at {name}, mended and refuelled. Fares are higher here")
            flight.view.camera.cut()
        elif new := {job.handling for job in courier.jobs} & _CARGO_NOTES.keys() - self._explained:
            self._explained |= {handling := min(new)}
            self.app.notify(_CARGO_NOTES[handling])
        if arrived or courier.jobs[0].upgrade:  # There is more to read than the clock allows.
            flight.cockpit.warp.choose(1)
            flight.waiting = True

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

    def _look_for_debris(self, courier: Courier, readout: Readout) -> None:
        """As far as the next burn that is cued. A new threat takes the warp off, once."""
        cockpit, world, legs = self.flight.cockpit, self.flight.world, readout.forecast.legs
        burning = readout.thrust != ZERO
        stride = int(4 * readout.time / readout.orbit.period) if readout.orbit.period else 0
        key = (readout.path.version, courier.debris, self._job, stride, burning and readout.time)
        if key == self._looked:
            return
        self._looked, before, self._strike = key, self._strike, None
        if not legs:
            return
        cue = cockpit.cue
        waits = cue.phase == "wait" or (cue.phase == "coast" and cue.time > readout.time)
        until = min(legs[0].end, cue.time) if waits else legs[0].end
        strike = first_strike(world, courier, legs[0].path, until)
        if strike and not courier.ploughs(courier.debris[strike[1]]):
            self._strike = strike[0]
            if before is None and not burning and cue.phase != "burn":
                self.app.sound.play("warning")
                if cockpit.assists.slow_warp:
                    cockpit.warp.choose(1)

    def dress(self, frame: Frame) -> Frame:
        if (courier := self._courier) is None or self.flight.report:
            return frame
        readout, prompt = frame.readout, frame.prompt
        if readout.primary == courier.planet.body and readout.orbit.apoapsis < 2 * max(
            job.radius for job in courier.jobs
        ):  # The camera frames every open objective: keep those near the planet in view.
            near = [job.objective for job in courier.jobs if job.kind not in ("moon", "landing")]
            frame = replace(frame, readout=replace(readout, open=(*readout.open, *near)))
        if self._strike is not None:
            frame = replace(frame, overlays=(*frame.overlays, partial(self._mark_strike, readout)))
            prompt = _DEBRIS if self.flight.cockpit.cue.phase in ("wait", "coast") else prompt
        if self.flight.waiting and courier.jobs[0].upgrade:
            prompt = _CHOOSE_UPGRADE if self._fresh else prompt
        elif self._fresh and self._mission.met < 2:
            prompt = f"{_CHOOSE} {prompt}"
        return replace(frame, prompt=prompt if self.app.settings.prompts else frame.prompt)

    def _mark_strike(self, readout: Readout, stage: Stage) -> None:
        legs, time = readout.forecast.legs, self._strike
        if legs and time is not None and legs[0].start <= time <= legs[0].end:
            at = stage.spot(legs[0].primary, legs[0].state(time).position, time)
            stage.marker(at, "cross", stage.palette.danger)
            stage.label("strike", at, "Debris strike", stage.palette.danger, rank=1)

    def draw(self, ui: Ui) -> None:
        if (courier := self._courier) and self.app.scene is self.flight and not self.flight.report:
            for number, card in enumerate(cards(courier)):
                self.app.pointer.add(card, partial(self._pick, courier, number))
