"""The waveforms of every sound, as mono samples from -1 to 1."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44100  # Hz
TONE_STEPS = 24
_MUSIC_BAR = 8.0  # s
# Semitones from the A at 440 Hz: A minor 9, F major 7, C major 9, G sixth.
_CHORDS = (
    (-24, -17, -9, -2, 2),
    (-28, -16, -12, -9, -5),
    (-21, -14, -7, -5, 2),
    (-26, -14, -10, -5),
)
MUSIC_BARS = len(_CHORDS)


def _clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _hertz(semitones: float) -> float:
    return float(440 * 2 ** (semitones / 12))


def _peaking_at(level: float, wave: Wave) -> Wave:
    return wave * (level / float(np.abs(wave).max()))


def _envelope(t: Wave, decay: float, attack: float = 0.004) -> Wave:
    """Starts and ends at exactly zero, since a step would click."""
    shape: Wave = np.minimum(t / attack, 1) * np.exp(-t / decay) * (1 - t / t[-1])
    return shape


def _bell(semitones: float, seconds: float) -> Wave:
    t = _clock(seconds)
    phase = 2 * np.pi * _hertz(semitones) * t
    return np.sin(phase + 0.9 * np.exp(-8 * t) * np.sin(2 * phase)) * _envelope(t, seconds / 3)


def _melody(notes: Sequence[float], gap: float, ring: float, level: float) -> Wave:
    stride, length = round(gap * RATE), round(ring * RATE)
    wave = np.zeros(stride * (len(notes) - 1) + length)
    for index, note in enumerate(notes):
        wave[index * stride : index * stride + length] += _bell(note, ring)
    return _peaking_at(level, wave)


def _sweep(start: float, end: float, seconds: float, level: float) -> Wave:
    t = _clock(seconds)
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** (t / seconds)) / RATE
    return level * np.sin(phase) * _envelope(t, seconds, attack=0.015)


def _rumble(seconds: float, cutoff: float) -> Wave:
    """Noise that falls away above `cutoff` Hz. Made from its spectrum, so it loops cleanly."""
    noise = np.random.default_rng(3).normal(size=round(seconds * RATE))
    hertz = np.fft.rfftfreq(len(noise), 1 / RATE)
    shape = hertz / (hertz + 40) / (1 + (hertz / cutoff) ** 1.6)
    return _peaking_at(1.0, np.fft.irfft(np.fft.rfft(noise) * shape, len(noise)))


def _crash() -> Wave:
    t = _clock(1.6)
    blast = _rumble(1.6, 1400) * _envelope(t, 0.12) + _rumble(1.6, 160) * _envelope(t, 0.6)
    return _peaking_at(0.9, blast + _sweep(90, 28, 1.6, 0.4))


def engine() -> Wave:
    """A loop."""
    return _peaking_at(0.7, _rumble(2.0, 260) + 0.12 * np.sin(2 * np.pi * 55 * _clock(2.0)))


def wind() -> Wave:
    """A loop: the roar of air, with buffeting."""
    buffet = 1 + 0.25 * np.sin(2 * np.pi * 7 * _clock(3.0)) * np.sin(2 * np.pi * _clock(3.0))
    return _peaking_at(0.85, buffet * (_rumble(3.0, 110) + 0.7 * _rumble(3.0, 1900)))


def _touchdown() -> Wave:
    t = _clock(0.5)
    return _peaking_at(0.7, _rumble(0.5, 500) * _envelope(t, 0.06) + _sweep(110, 45, 0.5, 0.5))


def tone(step: int) -> Wave:
    """A loop of whole cycles, half a semitone higher for each of the TONE_STEPS."""
    hertz = _hertz(step / 2 - 5)
    cycles = round(hertz / 4)
    phase = np.linspace(0, 2 * np.pi * cycles, round(cycles / hertz * RATE), endpoint=False)
    return 0.2 * np.sin(phase) + 0.03 * np.sin(2 * phase)


def music(bar: int) -> Wave:
    """One slow chord that swells and dies away, with a few high notes over it."""
    t = _clock(_MUSIC_BAR)
    phase = (2 * np.pi * t).astype(np.float32)  # Single precision is several times faster.
    wave = np.zeros(len(t))
    for note in _CHORDS[bar]:
        for detune in (0.998, 1.002):
            wave += np.sin(phase * np.float32(_hertz(note) * detune))
    wave *= np.sin(np.pi * t / t[-1]) ** 2
    for beat, note in zip((2.5, 3.25, 4.75), _CHORDS[bar][:1:-1], strict=False):
        chime = _bell(note + 12, 2.5)
        wave[round(beat * RATE) :][: len(chime)] += 1.3 * chime
    return _peaking_at(0.3, wave)


EFFECTS: dict[str, Callable[[], Wave]] = {
    "move": functools.partial(_melody, (7,), 0, 0.05, 0.12),
    "confirm": functools.partial(_melody, (3, 10), 0.05, 0.16, 0.22),
    "warp_up": functools.partial(_sweep, 260, 780, 0.18, 0.22),
    "warp_down": functools.partial(_sweep, 620, 220, 0.18, 0.22),
    "cue": functools.partial(_melody, (12, 12), 0.11, 0.14, 0.3),
    "click": functools.partial(_melody, (26,), 0, 0.03, 0.45),
    "objective": functools.partial(_melody, (3, 10, 15), 0.07, 0.5, 0.45),
    "pickup": functools.partial(_melody, (14, 19), 0.05, 0.25, 0.4),
    "won": functools.partial(_melody, (-2, 3, 7, 10, 15), 0.09, 1.1, 0.55),
    "medal": functools.partial(_melody, (15, 19, 22, 27), 0.06, 0.9, 0.45),
    "warning": functools.partial(_melody, (6, 0, 6, 0), 0.13, 0.16, 0.4),
    "lost": functools.partial(_melody, (-2, -6, -12), 0.18, 0.8, 0.45),
    "crash": _crash,
    "touchdown": _touchdown,
}
