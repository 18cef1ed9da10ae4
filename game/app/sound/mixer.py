"""Plays the synthesised sounds. With no audio device every call does nothing."""

import contextlib
import functools
import math
import threading
from collections.abc import Callable

import numpy as np
import pygame

from game.app.platform.mute_stderr import muted_stderr
from game.app.settings import Settings
from game.app.sound import synth

_ENGINE, _TONES, _MUSIC, _WIND = 0, (1, 2), (3, 4), 5
_RESERVED, _CHANNELS = 6, 16
_ENGINE_RESPONSE = 14.0  # Per second.
_TONE_BLEND = 30  # ms
BAR_SPACING = 5.0  # s; less than a bar's length, so that the chords overlap.
_PREPARE_AFTER = 1.0  # s; not at once, when there is a window to open.
_WAVES: dict[str, Callable[[], synth.Wave]] = {
    "engine": synth.engine,
    "wind": synth.wind,
    **{f"bar {bar}": functools.partial(synth.music, bar) for bar in range(synth.MUSIC_BARS)},
    **{f"tone {step}": functools.partial(synth.tone, step) for step in range(synth.TONE_STEPS + 1)},
    **synth.EFFECTS,
}


def eased_roar(roar: float, throttle: float, dt: float) -> float:
    """The engine's loudness, from 0 to 1, after `dt` seconds at a throttle."""
    wanted = 0.3 + 0.7 * throttle if throttle else 0.0
    return roar + (wanted - roar) * min(1.0, dt * _ENGINE_RESPONSE)


class Mixer:
    """`throttle`, `wind` and `pitch` hold for one frame: what stops setting them falls silent."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.throttle = self.wind = 0.0
        self.pitch: float | None = None  # Of the guide tone, from 0 to 1.
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._synthesised: dict[str, bytes] = {}  # by a thread, until each is first played
        self._roar = 0.0
        self._step: int | None = None
        self._tones = _TONES
        self._bars = 0
        self._until_bar = 2.5
        self._until_prepared = _PREPARE_AFTER
        self.audible = False
        with contextlib.suppress(pygame.error, NotImplementedError), muted_stderr():
            pygame.mixer.init(synth.RATE, -16, 1, 512, allowedchanges=0)
            pygame.mixer.set_num_channels(_CHANNELS)
            pygame.mixer.set_reserved(_RESERVED)
            self.audible = True

    def play(self, effect: str) -> None:
        """Play one of `synth.EFFECTS`."""
        if effect not in synth.EFFECTS:
            raise KeyError(effect)
        if self.audible and self.settings.effects_volume:
            sound = self._sound(effect)
            sound.set_volume(self.settings.effects_volume)
            sound.play()

    def update(self, dt: float) -> None:
        if self.audible:
            self._prepare(dt)
            self._run_engine(dt)
            self._run_tone()
            self._run_music(dt)
        self.throttle, self.wind, self.pitch = 0.0, 0.0, None

    def close(self) -> None:
        if self.audible:
            self.audible = False
            pygame.mixer.quit()

    def _prepare(self, dt: float) -> None:
        """Synthesise in the background: a bar of music takes longer than a frame."""
        self._until_prepared -= dt
        if self._until_prepared <= 0:
            self._until_prepared = math.inf
            threading.Thread(target=self._synthesise_all, daemon=True).start()

    def _synthesise_all(self) -> None:
        for name in _WAVES:
            if self.audible and name not in self._sounds:
                self._synthesised[name] = _samples(name)

    def _run_engine(self, dt: float) -> None:
        self._roar = eased_roar(self._roar, self.throttle, dt)
        self._run_loop(_ENGINE, "engine", self._roar)
        self._run_loop(_WIND, "wind", self.wind)

    def _run_loop(self, number: int, name: str, loudness: float) -> None:
        channel = pygame.mixer.Channel(number)
        if loudness and not channel.get_busy():
            channel.play(self._sound(name), loops=-1)
        channel.set_volume(loudness * self.settings.engine_volume)

    def _run_tone(self) -> None:
        step = None if self.pitch is None else round(min(max(self.pitch, 0), 1) * synth.TONE_STEPS)
        if step == self._step:
            return
        self._step, self._tones = step, (self._tones[1], self._tones[0])
        rising, falling = map(pygame.mixer.Channel, self._tones)
        falling.fadeout(_TONE_BLEND)
        if step is not None:
            sound = self._sound(f"tone {step}")
            sound.set_volume(self.settings.tone_volume)
            rising.play(sound, loops=-1, fade_ms=_TONE_BLEND)

    def _run_music(self, dt: float) -> None:
        self._until_bar -= dt
        if self._until_bar <= 0 and self.settings.music_volume:
            bar = self._bars % synth.MUSIC_BARS
            sound = self._sound(f"bar {bar}")
            pygame.mixer.Channel(_MUSIC[self._bars % 2]).play(sound)
            self._bars, self._until_bar = self._bars + 1, BAR_SPACING
        for channel in _MUSIC:
            pygame.mixer.Channel(channel).set_volume(self.settings.music_volume)

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._sounds:
            self._sounds[name] = pygame.mixer.Sound(
                self._synthesised.pop(name, b"") or _samples(name)
            )
        return self._sounds[name]


def _samples(name: str) -> bytes:
    return (_WAVES[name]() * 32767).astype(np.int16).tobytes()
