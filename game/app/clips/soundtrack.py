"""What a replay sounds like, mixed into one wave."""

import functools
import wave
from pathlib import Path

import numpy as np

from game.app.flight.sounds import effects_of, ending_of
from game.app.settings import Settings
from game.app.sound import synth
from game.app.sound.mixer import BAR_SPACING, eased_roar
from game.runs.playback import Playback
from game.sim.stepping import mission_of


class Soundtrack:
    """It `listen`s once a frame, at the game's standard volumes."""

    def __init__(self, playback: Playback, fps: int) -> None:
        self._playback, self._fps = playback, fps
        self._heard = len(mission_of(playback.world).events)
        self._over = playback.over
        self._roar = [0.0]
        self._effects: list[tuple[int, str]] = []  # each with its frame

    def listen(self, throttle: float) -> None:
        mission, frame = mission_of(self._playback.world), len(self._roar) - 1
        effects = effects_of(mission.events[self._heard :], mission.outcome)
        if self._playback.over and not self._over:
            effects |= ending_of(mission.outcome)
        self._heard, self._over = len(mission.events), self._playback.over
        self._effects += [(frame, effect) for effect in sorted(effects)]
        self._roar.append(eased_roar(self._roar[-1], throttle * (not self._over), 1 / self._fps))

    def write(self, path: Path) -> None:
        """As a WAV file, a second at a time."""
        volumes, per_frame = Settings(), synth.RATE / self._fps
        length, engine = round((len(self._roar) - 1) * per_frame), synth.engine()
        effect, bar = (
            functools.cache(lambda name: synth.EFFECTS[name]()),
            functools.cache(synth.music),
        )
        clips = [
            (round(at * per_frame), effect(n), volumes.effects_volume) for at, n in self._effects
        ]
        for number, at in enumerate(range(0, length, round(BAR_SPACING * synth.RATE))):
            clips.append((at, bar(number % synth.MUSIC_BARS), volumes.music_volume))
        frames = np.arange(len(self._roar)) * per_frame
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, synth.RATE, length, "NONE", ""))
            for start in range(0, length, synth.RATE):
                now = np.arange(start, min(start + synth.RATE, length))
                mix = engine[now % len(engine)] * np.interp(now, frames, self._roar)
                mix *= volumes.engine_volume
                for at, clip, volume in clips:
                    piece = clip[max(start - at, 0) : max(start + len(now) - at, 0)]
                    mix[max(at - start, 0) :][: len(piece)] += volume * piece
                file.writeframes((np.clip(mix, -1, 1) * 32767).astype(np.int16).tobytes())
