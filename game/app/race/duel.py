"""Two players race one level on a split screen. They share the run timer, and nothing else."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.choices import Choice
from game.app.flight.scene import phase_angle_of
from game.app.flight.sounds import effects_of, ending_of
from game.app.platform.pacer import Pacer
from game.app.race.ghosts import gap_row
from game.app.race.seat import Seat
from game.app.runs.comparing import Comparison
from game.app.scene import Scene
from game.app.scenes.pause import Pause
from game.level import Level
from game.render.draw.framebuffer import Framebuffer, blank
from game.render.flight.frame import Frame, Options
from game.render.ui import theme
from game.render.ui.figures import timer_text
from game.render.widgets import Ui
from game.runs.replay import Replay
from game.runs.stored import Refused
from game.sim.stepping import mission_of

if TYPE_CHECKING:
    from game.app.shell import App

_COUNTDOWN, _RESULT_DELAY = 3.0, 1.5  # s
_SKIP_SPEED = 8  # times real time, while everyone who still flies is skipping a coast
_SMALLEST_HALF = (1100, 450)  # design units, in which the instruments still fit
_LEGIBLE = 0.7  # Where halves side by side would need a smaller scale, they are stacked.
_CONTROLS = (
    "{prograde}{retrograde}{radial_in}{radial_out} thrust   {normal}{antinormal} out of plane",
    "{fine} fine   {warp_down}{warp_up} warp   {warp_reset} 1×   {next_event} skip",
)


class Duel(Scene):
    """The first gamepad to be pressed joins the second player, and the next one the first."""

    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self.level = level
        names = (app.settings.runner or "Player 1", "Player 2")
        self.seats = [Seat(app, level, side, name) for side, name in enumerate(names)]
        self._halves = [Framebuffer(blank((1, 1)))] * len(self.seats)
        self._begin()

    def _begin(self) -> None:
        self._ready: set[Seat] = set()
        self._runs: dict[Seat, Replay] = {}
        self._until_start, self._until_result = _COUNTDOWN, _RESULT_DELAY
        self._pacer = Pacer()
        self.idle(0.0)

    @property
    def caption(self) -> str:
        return f"{self.level.title} · Two players"

    def intercept(self, event: pygame.Event) -> bool:
        pad = getattr(event, "instance_id", None)
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            for seat in self.seats:
                seat.pad = None if seat.pad == pad else seat.pad
            return False
        if event.type == pygame.CONTROLLERBUTTONDOWN and all(s.pad != pad for s in self.seats):
            for seat in [seat for seat in self.seats if seat.pad is None][-1:]:
                seat.pad = pad
        pressed = {seat for seat in self.seats if pad in (None, seat.pad) and seat.feed(event)}
        self._ready |= pressed
        return bool(pressed)

    def act(self, action: str) -> bool:
        if action in ("pause", "back"):
            self.interrupt()
        return action in ("pause", "back")

    def interrupt(self) -> None:
        for seat in self.seats:
            seat.pause()
        self._offer("Paused", [Choice("Resume", self.app.pop, "back")])

    def _offer(self, heading: str, first: list[Choice]) -> None:
        again, leave = Choice("Race again", self._again, "retry"), Choice("Missions", self._leave)
        choices = [*first, again] if heading == "Paused" else [again, *first]
        self.app.push(Pause(self.app, heading, [*choices, leave]))

    def _again(self) -> None:
        self._store_all()
        for seat in self.seats:
            seat.devices.release_all()
            seat.begin()
        self._begin()
        self.app.unwind_to(self)

    def _leave(self) -> None:
        self.app.unwind_to(self)
        self.app.pop()

    def close(self) -> None:
        self._store_all()
        for seat in self.seats:
            seat.view.close()

    def _store_all(self) -> None:
        for seat in self.seats:
            if seat.world.ticks:
                self._store(seat)

    def _store(self, seat: Seat) -> None:
        """As a guest: nothing tells which of the two the records belong to."""
        if seat not in self._runs:
            self._runs[seat] = seat.replay()
            try:
                self.app.keeper.records.add(self._runs[seat], guest=True)
            except Refused as refusal:
                self.app.notify(f"{seat.name}'s run was not kept. {refusal}", warning=True)

    def update(self, dt: float) -> None:
        if self._until_start > 0:
            self._count_down(dt)
        elif len(self._runs) < len(self.seats):
            for number in range(_SKIP_SPEED * (due := self._pacer.ticks_due(dt))):
                if number < due or all(s.cockpit.warp.skipping for s in self.seats if s.flying):
                    self._tick()
            flying = [seat.cockpit.readout.thrust for seat in self.seats if seat.flying]
            self.app.sound.throttle = max((math.hypot(*thrust) for thrust in flying), default=0.0)
        elif self._until_result > 0:
            self._until_result -= dt
        else:
            mine, theirs = ((seat.name, self._runs[seat]) for seat in self.seats)
            scene = partial(Comparison, self.app, self.level, mine, [theirs])
            self._offer(
                self._verdict(), [Choice("Compare", lambda: self.app.push(scene()), "compare")]
            )
        self.idle(dt)

    def _count_down(self, dt: float) -> None:
        if len(self._ready) < len(self.seats):
            return
        before, self._until_start = self._until_start, self._until_start - min(dt, 0.1)
        if math.ceil(before) != math.ceil(self._until_start) or before == _COUNTDOWN:
            self.app.sound.play("cue" if self._until_start <= 0 else "move")
        for seat in self.seats:
            seat.devices.forget_taps()

    def _tick(self) -> None:
        for seat in self.seats:
            if seat in self._runs:
                continue
            mission = mission_of(seat.world)
            heard = len(mission.events)
            seat.tick()
            for effect in effects_of(mission.events[heard:], mission.outcome):
                self.app.sound.play(effect)
            if not seat.flying:
                self._store(seat)
                for effect in ending_of(mission.outcome):
                    self.app.sound.play(effect)

    def _verdict(self) -> str:
        """The higher score wins, or else the earlier win."""

        def merit(seat: Seat) -> tuple[int, float]:
            result = self._runs[seat].result
            return result.score or 0, -result.ticks if result.outcome == "won" else -math.inf

        best, other = sorted(self.seats, key=merit, reverse=True)
        if merit(best) == merit(other):
            return "A dead heat" if merit(best) > (0, -math.inf) else "Nobody wins"
        return f"{best.name[:16]} wins"

    def idle(self, dt: float) -> None:
        (width, height), look = self.app.window.surface.size, self.app.theme
        size, scale = (width // 2, height), width // 2 / _SMALLEST_HALF[0]
        if scale < _LEGIBLE:
            size, scale = (width, height // 2), height // 2 / _SMALLEST_HALF[1]
        if self._halves[0].size != size:
            self._halves = [Framebuffer(blank(size)) for _ in self.seats]
        look = replace(look, scale=min(look.scale, scale))
        options = Options(look, altitudes=self.app.settings.altitudes)
        self._frames = []
        for seat, other in (self.seats, self.seats[::-1]):
            self._frames.append(frame := self._frame(seat, other, options))
            seat.view.update(dt, frame, size)

    def _frame(self, seat: Seat, other: Seat, options: Options) -> Frame:
        splits, theirs = (mission_of(one.world).splits for one in (seat, other))
        row = gap_row(other.name, splits, theirs, seat.world.ticks, self.app.theme.palette)
        return Frame(
            seat.cockpit.readout,
            time=seat.time_at(self._pacer.fraction),
            caption=seat.name,
            heading=seat.helm.heading,
            warp=None if seat.world.ticks else seat.cockpit.warp.chosen,
            phase_angle=phase_angle_of(seat.cockpit.cue),
            timer_rows=(row,) if row else (),
            ghosts=(other.ghost(self._pacer.fraction),) if other.world.ticks else (),
            options=options,
        )

    def draw(self, ui: Ui) -> None:
        for seat, frame, half in zip(self.seats, self._frames, self._halves, strict=True):
            seat.view.draw(half, frame)
            self._draw_notice(Ui(half, frame.options.theme or ui.theme), seat)
            area = pygame.Rect((0, 0), half.size)
            area = area if seat is self.seats[0] else area.move_to(bottomright=ui.size)
            half.show_on(ui.buffer, area)
            pygame.draw.rect(ui.surface, ui.palette.key_border, area, width=1)

    def _draw_notice(self, ui: Ui, seat: Seat) -> None:
        ink, lines = ui.palette, [*_CONTROLS]
        if run := self._runs.get(seat):
            won = run.result.outcome == "won"
            heading, colour = ("Finished" if won else "Out"), ink.target if won else ink.danger
            heading, lines = (
                f"{heading} at {timer_text(run.result.ticks)}",
                [seat.cockpit.readout.reason],
            )
        elif self._until_start <= 0:
            return
        elif len(self._ready) == len(self.seats):
            heading, colour = str(math.ceil(self._until_start)), ink.plan
        elif seat in self._ready:
            heading, colour = "Ready", ink.target
        else:
            heading, colour = "Press a key of yours, or A on a gamepad", ink.text
        lines = [line for line in lines if line]
        panel = FRect(0, 0, 500, 56 + 32 * len(lines))
        panel.midbottom = (ui.rect.centerx, ui.rect.bottom - theme.MARGIN)
        if under := [p.top for p in seat.view.hud if p.colliderect(ui.pixels(panel))]:
            panel.bottom = min(under) / ui.scale - 12
        ui.panel(panel, colour)
        ui.text(heading, (panel.centerx, panel.y + 27), theme.TITLE, colour, "centre")
        for row, line in enumerate(lines):
            at = (panel.centerx, panel.y + 62 + 32 * row)
            ui.keyed_text(line, seat.devices.labels, at, theme.BODY, ink.soft, "centre")
