"""Another run of the level, flown beside the player's on the same timer."""

from dataclasses import replace

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.render.flight.frame import Frame, Ghost
from game.runs.playback import Playback
from game.sim.components import TICKS_PER_SECOND
from game.sim.stepping import mission_of


class Ghosts(AddOn):
    def start(self) -> None:
        level = self.flight.level
        chosen = self.app.keeper.ghost(level)
        self._name = chosen[0] if chosen else ""
        self._playback = chosen and Playback(chosen[1], level)

    def act(self, action: str) -> bool:
        if action == "ghost":
            self._change()
        return action == "ghost"

    def pause_choices(self) -> list[Choice]:
        in_a_mission = self.flight.cockpit.readout.objectives
        return [Choice("Change ghost", self._change, "ghost")] if in_a_mission else []

    def _change(self) -> None:
        self.app.notify(f"Ghost: {self.app.keeper.next_ghost(self.flight.level).lower()}")
        self.start()

    def dress(self, frame: Frame) -> Frame:
        playback, world = self._playback, self.flight.world
        if playback is None or world.ticks == 0:
            return frame
        playback.seek(world.ticks)
        if playback.stalled:
            return frame
        # It is drawn as far behind its tick as the player's ship is behind its own.
        tick = frame.readout.warp * world.settings.time_scale / TICKS_PER_SECOND
        behind = 0.0 if frame.time is None else (frame.readout.time - frame.time) / tick
        path = playback.world.path(mission_of(playback.world).ship)
        ghost = Ghost(self._name, *path.state(playback.time_at(behind)))
        return replace(frame, ghosts=(*frame.ghosts, ghost))
