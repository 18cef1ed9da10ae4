"""Marks where a tour's ship will strike debris, says how to dodge it, and takes the warp off."""

from dataclasses import replace
from functools import partial

from game.app.flight.add_on import AddOn
from game.modes.dodging import Dodge, cheapest_dodge, harmful_strike
from game.orbit.vectors import ZERO
from game.render.flight.frame import Frame
from game.render.stage import Stage
from game.sim.command import Command
from game.sim.courier.state import Courier
from game.sim.readout import Readout
from game.sim.stepping import mission_of

_PAST_THE_CLOUD = 1.25  # times the wait for a strike: how far a dodge must stay clear, at least


class DebrisWatch(AddOn):
    def start(self) -> None:
        world = self.flight.world
        self._courier = world.find(mission_of(world).ship, Courier)
        self._strike: float | None = None  # when the coast meets debris
        self._dodge: Dodge | None = None
        self._slowed = False  # The warp has been taken off for this strike.
        self._looked: object = None

    def ticked(self, command: Command) -> None:
        cockpit = self.flight.cockpit
        if self._courier is None or cockpit.readout.outcome != "flying":
            return
        warned = self._dodge
        self._look(self._courier, cockpit.readout)
        if self._strike is None or cockpit.readout.thrust != ZERO or cockpit.cue.phase == "burn":
            return
        # Only once, so that a pilot who means to take the strike can skip on.
        hurrying = cockpit.warp.skipping or cockpit.warp.chosen > 1
        if slowing := hurrying and cockpit.assists.slow_warp and not self._slowed:
            self._slowed = True
            cockpit.warp.choose(1)
        if slowing or (self._dodge and not warned):
            self.app.sound.play("warning")

    def _look(self, courier: Courier, readout: Readout) -> None:
        """As far as the next burn that is cued."""
        cockpit, world, legs = self.flight.cockpit, self.flight.world, readout.forecast.legs
        cue, burning = cockpit.cue, readout.thrust != ZERO
        stride = int(4 * readout.time / readout.orbit.period) if readout.orbit.period else 0
        moment = burning and readout.time
        key = (readout.path.version, courier.debris, cockpit.chosen, stride, moment)
        if key == self._looked:
            return
        self._looked, self._strike = key, None
        if legs:
            waits = cue.phase == "wait" or (cue.phase == "coast" and cue.time > readout.time)
            until = min(legs[0].end, cue.time) if waits else legs[0].end
            self._strike = harmful_strike(world, courier, legs[0].path, until)
        if self._strike is None:
            self._dodge, self._slowed = None, False
        elif not burning:
            until = readout.time + _PAST_THE_CLOUD * (self._strike - readout.time)
            self._dodge = cheapest_dodge(world, courier, legs[0].path, until)

    def dress(self, frame: Frame) -> Frame:
        if self._strike is None or self.flight.report:
            return frame
        frame = replace(frame, overlays=(*frame.overlays, partial(self._mark, frame.readout)))
        if self.flight.waiting or self.flight.cockpit.cue.phase not in ("wait", "coast"):
            return frame
        prompt = "Debris ahead, and too near to dodge!"
        if self._dodge:
            prompt = f"Debris ahead! Tap {{{self._dodge.action}}} until the cross is gone."
        return replace(
            frame,
            prompt=prompt if self.app.settings.prompts else frame.prompt,
            next_stop=frame.next_stop and "into the debris",
        )

    def _mark(self, readout: Readout, stage: Stage) -> None:
        legs, time, red = readout.forecast.legs, self._strike, stage.palette.danger
        if legs and time is not None and legs[0].start <= time <= legs[0].end:
            at = stage.spot(legs[0].primary, legs[0].state(time).position, time)
            stage.marker(at, "cross", red)
            stage.label("strike", at, "Debris strike", red, rank=1)
