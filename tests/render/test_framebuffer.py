"""A frame paints only what the last one spoilt, so whatever is painted unmarked leaves a smear."""

import functools

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.app.flight.world_view import WorldView
from game.level import load_level
from game.pilot.cockpit import Cockpit
from game.render.bodies.warmup import warm_up
from game.render.draw.canvas import Canvas
from game.render.draw.framebuffer import Framebuffer, blank
from game.render.draw.overlay import Overlay, Piece
from game.render.draw.tiles import CLEAN, TILE_HEIGHT, TILE_WIDTH, spare_disc
from game.render.flight.frame import Frame, Options
from game.render.hud.kept import KeptHud
from game.render.hud.panel import Panel
from game.render.ui.backdrop import backdrop, draw_sky
from game.render.ui.theme import Theme
from game.runs.medals import replay_of
from game.runs.playback import Playback

SIZE = (1003, 601)  # no whole number of tiles
sizes = st.tuples(st.integers(1, 70), st.integers(1, 30))
boxes = st.lists(st.tuples(*[st.integers(-5, 70)] * 4), max_size=4)


def rgb(surface):
    return pygame.surfarray.array3d(surface)


def smears(buffer):
    """How many pixels are not sky, in tiles that are thought to be."""
    clean = (buffer.tiles == CLEAN).repeat(TILE_HEIGHT, 0).repeat(TILE_WIDTH, 1)
    differs = (buffer.pixels ^ Framebuffer(backdrop(buffer.size)).pixels) & 0xFFFFFF != 0
    return np.count_nonzero(differs & clean[: buffer.size[1], : buffer.size[0]])


@pytest.mark.parametrize("name", ["moonshot", "apollo", "soft-dock", "grand-tour", "clean-sweep"])
def test_a_whole_flight_leaves_no_smear(name):
    replay = replay_of(load_level(name), "proof")
    playback, buffer, kept = Playback(replay), Framebuffer(blank(SIZE)), 0.0
    view = WorldView(replay.load_level(), playback.world)
    for number, tick in enumerate(np.linspace(0, playback.length, 40).astype(int).tolist()):
        playback.seek(tick)
        cockpit = Cockpit(playback.world, background=True)
        frame = Frame(cockpit.readout, cockpit.cue, options=Options(hud=number % 5 != 4))
        view.update(0.4, frame, SIZE)
        view.draw(buffer, frame)
        assert smears(buffer) == 0, tick
        kept = max(kept, np.mean(buffer.tiles == CLEAN))
    assert kept > 0.3


@pytest.mark.parametrize(
    ("name", "span"),
    [("moonshot", None), ("moonshot", 2e7), ("moonshot", 4e6), ("apollo", None), ("huygens", None)],
)
def test_a_picture_made_from_the_last_is_the_same_as_one_made_afresh(name, span):
    warm_up()  # Some short cuts are taken only once their kernels are ready.
    replay = replay_of(load_level(name), "proof")
    playback, kept = Playback(replay), Framebuffer(blank(SIZE))
    view = WorldView(replay.load_level(), playback.world, patient=True)
    view._hud = KeptHud(3)  # as in play, but with every face sharp at once
    if span:
        view.camera.hold_span(span)
    for start in np.linspace(0, playback.length - 9, 9).astype(int).tolist():
        for tick in (0, 3, 6, 9, 9, 9):  # Each panel has its turn at the last.
            playback.seek(start + tick)
            frame = Frame(playback.readout)
            view.update(0.5 * (tick < 9), frame, SIZE)
            view.draw(kept, frame)
        (afresh := blank(SIZE)).fill("magenta")
        view.draw(afresh, frame)
        gaps = kept.pixels.view(np.uint8) - Framebuffer(afresh).pixels.view(np.uint8).astype(int)
        assert np.count_nonzero(np.abs(gaps.reshape(-1, 4)[:, :3]).max(axis=1) > 2) == 0, start


@given(sizes, st.floats(-40, 110), st.floats(-40, 70), st.floats(0, 90))
def test_the_sky_is_spared_in_the_tiles_within_a_disc_and_no_others(size, x, y, radius):
    buffer = Framebuffer(blank(size))
    spare_disc(buffer.tiles, x, y, radius)
    rows, columns = np.indices(buffer.tiles.shape)
    corners = [(columns + i, rows + j) for i in (0, 1) for j in (0, 1)]
    far = np.max([np.hypot(i * TILE_WIDTH - x, j * TILE_HEIGHT - y) for i, j in corners], axis=0)
    assert np.all(buffer.tiles[far < radius - 1e-6] == CLEAN)
    assert np.all(buffer.tiles[far > radius + 1e-6] != CLEAN)


@given(boxes.filter(len), boxes.filter(len))
def test_a_retouched_overlay_is_as_if_it_were_drawn_afresh(first, second):
    @functools.cache
    def piece(x, y, width, height):
        (image := blank((abs(width) + 1, abs(height) + 1), transparent=True)).fill(
            (9, 99, 200, 150)
        )
        return Piece(image, image.get_rect(topleft=(x, y)), 0)

    before, after = ([piece(*box) for box in (first[0], *rest)] for rest in (first, second))
    overlay, expected = Overlay((60, 60)), blank((60, 60), transparent=True)
    overlay.retouch([], before)
    overlay.retouch(before, after)
    expected.blits([(image, area) for image, area, _ in after])
    assert np.array_equal(overlay.buffer.pixels, Framebuffer(expected).pixels)


@given(sizes, boxes)
def test_the_sky_comes_back_whole(size, painted):
    canvas = Canvas(blank(size))
    draw_sky(canvas)
    for x, y, width, height in painted:
        canvas.blit(blank((abs(width), abs(height))), (x, y))
    draw_sky(canvas)
    assert np.array_equal(rgb(canvas.surface), rgb(backdrop(size)))


@given(sizes, boxes, boxes, st.sampled_from([90, 255]))
def test_an_overlay_looks_as_if_it_were_blitted_on_every_frame(size, panels, spoilt, opacity):
    overlay, canvas, picture = Overlay(size), Canvas(blank(size)), blank(size, transparent=True)
    for box in panels:
        picture.fill((250, 120, 30, opacity), box)
    overlay.buffer.blit(picture, (0, 0))
    expected = backdrop(size).copy()
    expected.blit(picture, (0, 0))
    for x, y, width, height in [*spoilt, (0, 0, 0, 0)]:
        canvas.buffer.expect(overlay.edition)
        draw_sky(canvas)
        canvas.blit(blank((abs(width), abs(height))), (x, y))
        overlay.lay_on(canvas.buffer)
    assert np.abs(rgb(canvas.surface).astype(int) - rgb(expected)).max() <= 2


def test_figures_take_turns_and_words_are_drawn_when_they_change():
    def due(words):
        hud.advance()
        contents = (None, None, None, words)
        panels = [Panel(pygame.FRect(60 * n, 0, 50, 50), print, c) for n, c in enumerate(contents)]
        return sorted(hud.due(panels))

    hud = KeptHud(3)
    hud.ui(SIZE, Theme())
    assert due("Wait") == [0, 1, 2, 3]
    assert sorted(due("Wait") + due("Wait") + due("Wait")) == [0, 1, 2]
    assert 3 in due("Burn")
    hud.advance()  # a frame with the HUD off
    assert due("Burn") == [0, 1, 2, 3]
