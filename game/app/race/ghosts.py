"""Other runs of the level, flown beside the player's on the same timer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.runs.lineup import FASTEST, HIGHEST, MOST_GHOSTS
from game.app.runs.picker import Item, Picker
from game.level import Level
from game.render.flight.frame import Frame, Ghost, TimerRow
from game.render.ui.figures import Figures, lead_text, timer_text
from game.render.ui.theme import Colour, Palette
from game.runs.playback import Playback
from game.sim.components import TICKS_PER_SECOND
from game.sim.stepping import mission_of

if TYPE_CHECKING:
    from game.app.shell import App

# After the rival's violet. None of them is the colour of the path, the plan or the target.
_COLOURS = ((255, 140, 205), (205, 214, 232), (214, 176, 140), (128, 140, 255))


def ghost_colours(ink: Palette) -> tuple[Colour, ...]:
    return (ink.ghost, *_COLOURS)


def choose_ghosts(app: App, level: Level, changed: Callable[[], None] = lambda: None) -> None:
    lineup, figures, ink = app.keeper.lineup, Figures(level.si), app.theme.palette

    def toggle(name: str) -> None:
        lineup.toggle(level, name)
        changed()

    def items() -> list[Item]:
        colours = dict(zip(lineup.chosen(level), ghost_colours(ink), strict=False))
        rows = []
        for name, (result, _) in lineup.offered(level).items():
            figure = f"{timer_text(result.ticks)}  {figures.speed(result.delta_v):>10}"
            figure = figure if result.score is None else f"{result.score:,} points"
            label = f"{name} (rival)" if colours.get(name) == ink.ghost else name
            rows.append(Item(label, figure, partial(toggle, name), colours.get(name, ink.track)))
        return rows

    note = f"Up to {MOST_GHOSTS} fly with you. The last that you switch on is your rival."
    if lineup.offered(level):
        app.push(Picker(app, "Ghosts", items, note))
    else:
        app.notify("There is no ghost yet. Your first win here will be one")


def gap_row(
    name: str, splits: Sequence[int], theirs: Sequence[int], now: int, ink: Palette
) -> TimerRow | None:
    """The lead on a rival at the latest split, or at one that is overdue."""
    done = len(splits)
    lead = splits[-1] - theirs[done - 1] if 0 < done <= len(theirs) else None
    if done < len(theirs) and now - theirs[done] > max(lead or 0, 0):
        lead = now - theirs[done]
    if lead is None:
        return None
    return TimerRow(name[:14], lead_text(lead), ink.danger if lead > 0 else ink.target)


class Ghosts(AddOn):
    def start(self) -> None:
        level = self.flight.level
        replays = self.app.keeper.lineup.replays(level)
        self._playbacks = {name: Playback(replay, level) for name, replay in replays.items()}

    def act(self, action: str) -> bool:
        if action == "ghost":
            self._choose()
        return action == "ghost"

    def pause_choices(self) -> list[Choice]:
        in_a_mission = self.flight.cockpit.readout.objectives
        return [Choice("Ghosts", self._choose, "ghost")] if in_a_mission else []

    def _choose(self) -> None:
        choose_ghosts(self.app, self.flight.level, self.start)

    def dress(self, frame: Frame) -> Frame:
        world, ink = self.flight.world, self.app.theme.palette
        if not self._playbacks or world.ticks == 0:
            return frame
        # Each is drawn as far behind its tick as the player's ship is behind its own.
        tick = frame.readout.warp * world.settings.time_scale / TICKS_PER_SECOND
        behind = 0.0 if frame.time is None else (frame.readout.time - frame.time) / tick
        ghosts = []
        for (name, playback), colour in zip(
            self._playbacks.items(), ghost_colours(ink), strict=False
        ):
            playback.seek(world.ticks)
            if not playback.stalled:
                path = playback.world.path(mission_of(playback.world).ship)
                ghosts.append(Ghost(name, *path.state(playback.time_at(behind)), colour))
        name, rival = next(iter(self._playbacks.items()))
        row = gap_row(name, mission_of(world).splits, rival.replay.result.splits, world.ticks, ink)
        # The timer always has the gap to the player's own best.
        rows = (row,) if row and name not in (FASTEST, HIGHEST) else ()
        return replace(
            frame, ghosts=(*frame.ghosts, *ghosts), timer_rows=(*frame.timer_rows, *rows)
        )
