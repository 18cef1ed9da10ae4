import numpy as np
import pygame
import pytest

from game.app.sound import synth


def pitch_of(wave):
    spectrum = np.abs(np.fft.rfft(np.tile(wave, 4)))
    return spectrum.argmax() * synth.RATE / (4 * len(wave))


@pytest.mark.parametrize("make", [*synth.EFFECTS.values(), lambda: synth.music(1)])
def test_every_sound_is_audible_and_neither_clips_nor_pops(make):
    wave = make()
    assert 0.1 < np.abs(wave).max() < 1
    assert abs(wave[0]) < 1e-3
    assert abs(wave[-1]) < 1e-3


@pytest.mark.parametrize("make", [synth.engine, lambda: synth.tone(0), lambda: synth.tone(17)])
def test_loops_join_without_a_step(make):
    wave = make()
    assert abs(wave[0] - wave[-1]) <= 1.01 * np.abs(np.diff(wave)).max()


def test_the_guide_tone_rises_an_octave():
    pitches = [pitch_of(synth.tone(step)) for step in range(synth.TONE_STEPS + 1)]
    assert pitches == sorted(set(pitches))
    assert (pitches[0], pitches[-1]) == pytest.approx((329.6, 659.3), abs=0.5)


def test_the_engine_follows_the_throttle_and_its_own_volume(start, hop):
    player = start(hop)
    player.app.change(engine_volume=0.5, effects_volume=0)
    engine = pygame.mixer.Channel(0)
    player.hold("W")
    player.wait(20)
    assert engine.get_busy()
    assert engine.get_volume() == pytest.approx(0.5, abs=0.02)
    player.tap("ESCAPE")
    player.wait(30)
    assert engine.get_volume() == 0


def test_with_no_audio_device_the_game_runs_silently(start, hop, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player = start(hop)
    player.hold("S")
    player.wait_for("Ship lost")
    assert not player.app.sound.audible
    assert "crash" in player.heard
