import math
import threading
import time

import numpy as np
import pygame
import pytest

from game.render.bodies import faces, shading, terrain
from game.render.bodies.belts import draw_belt
from game.render.bodies.globes import draw_globe
from game.render.bodies.magnified import paint_magnified
from game.render.draw.canvas import Canvas
from game.render.draw.framebuffer import blank
from game.render.draw.projection import Projection
from game.render.draw.tiles import dirty_tiles
from game.sim.components import Belt, Look

SIZE = (240, 160)
FROM_THE_LEFT = (-1.0, 0.0, 0.0)
KINDS = ["star", "earthlike", "rocky", "desert", "icy", "gas"]


def painted(look, at=(120, 80), radius=50):
    canvas = Canvas(blank(SIZE, transparent=True))
    draw_globe(canvas, look, at, radius, FROM_THE_LEFT)
    return canvas.surface


def test_a_face_depends_on_its_kind_and_seed_and_nothing_else():
    looks = [Look(kind, seed=seed) for kind in KINDS for seed in (1, 2, -(10**30))]
    first = [terrain.paint(look, 32).tobytes() for look in looks]
    assert len(set(first)) == len(looks)
    assert first == [terrain.paint(look, 32).tobytes() for look in looks]


def test_a_planet_is_lit_on_the_side_of_its_sun():
    red = pygame.surfarray.array_red(painted(Look()))
    assert red[:120].sum() > 5 * red[120:].sum()


def test_a_globe_covers_its_disc():
    covered = pygame.surfarray.array_alpha(painted(Look())).sum() / 255
    assert covered == pytest.approx(math.pi * 50**2, rel=0.003)


def test_the_limb_of_a_vast_globe_is_on_the_right_pixel():
    alpha = pygame.surfarray.array_alpha(painted(Look(), (100 + 1e10, 80), 1e10))
    assert alpha[:100].max() <= 1 and alpha[100:].min() >= 254


def test_air_and_rings_show_beyond_the_limb():
    def outside(look, gap):
        x, y = np.indices(SIZE)
        return pygame.surfarray.array3d(painted(look))[np.hypot(x - 120, y - 80) > 50 + gap].any()

    assert not outside(Look(), 2)
    assert outside(Look(atmosphere=(90, 150, 255)), 2)
    assert outside(Look("gas", rings=(1.3, 2.2)), 50)


def test_a_frame_never_paints_a_large_face_but_soon_gets_it(monkeypatch):
    sizes_painted_here, paint = [], terrain.paint

    def watched(look, size):
        if threading.current_thread() is threading.main_thread():
            sizes_painted_here.append(size)
        return paint(look, size)

    monkeypatch.setattr(terrain, "paint", watched)
    while len(faces.face(Look(seed=77), 256, wait=False)) < 256:
        time.sleep(0.005)
    assert sizes_painted_here == [16]


@pytest.mark.parametrize("count", [20, 20_000])
def test_a_belt_stays_between_its_radii(count):
    canvas = Canvas(blank(SIZE))
    draw_belt(canvas, Projection(SIZE, 1), Belt(0, count, 50, 70), np.zeros(3), 1.0, 1e7)
    x, y = np.nonzero(pygame.surfarray.array_red(canvas.surface))
    radii = np.hypot(x + 0.5 - 120, y + 0.5 - 80)
    assert len(radii) >= 20 and radii.min() > 46 and radii.max() < 74


def test_a_belt_turns_anticlockwise_at_keplers_rate():
    def angle(at_time):
        canvas = Canvas(blank(SIZE))
        draw_belt(canvas, Projection(SIZE, 1), Belt(0, 1, 60, 60), np.zeros(3), 9.0, at_time)
        x, y = np.nonzero(pygame.surfarray.array_red(canvas.surface))
        return math.atan2(80 - y.mean() - 0.5, x.mean() + 0.5 - 120)

    quarter = math.pi / 2 * math.sqrt(60**3 / 9)
    assert (angle(quarter) - angle(0)) % math.tau == pytest.approx(math.pi / 2, abs=0.02)


@pytest.mark.parametrize("radius", [160, 420, 900, 5000])
def test_light_that_rows_share_is_within_a_few_levels_of_each_rows_own(radius):
    def lit(pixels, y):
        face, scratch = np.full((64, 64), 0x80C0A080, np.uint32), np.empty((6, 700), np.uint32)
        air, light = (60.0, 120.0, 255.0), (0.6, -0.48, 0.64)
        view = 650.0 - radius / 2, y, float(radius)
        shading.globe(
            pixels, dirty_tiles(pixels.shape[::-1]), face, *view, light, air, 0.1, scratch
        )
        return pixels.view(np.uint8).astype(int)

    middle = 0.9 * radius + 20
    whole = lit(np.zeros((200, 700), np.uint32), middle)
    alone = np.vstack([lit(np.zeros((1, 700), np.uint32), middle - row) for row in range(200)])
    assert whole.any() and np.abs(whole - alone).max() <= 5


@pytest.mark.parametrize("radius", [600, 5000.3, 1e9])
@pytest.mark.parametrize("turn", [0.0, 2.0])
def test_a_magnified_globe_matches_one_lit_pixel_by_pixel_as_the_view_slides(radius, turn):
    x, y = np.indices((256, 256), np.uint32)
    face = 0x80000040 | x << 16 | y << 8
    lighting = shading.Lighting((0.6, -0.48, 0.64), (60.0, 120.0, 255.0), 0.1)
    for slide in (0.0, 0.4, 1.0, 31.7, 64.0, 150.2):
        at = (250 + slide - 0.8 * radius, 90 - slide / 3 + 0.6 * radius)
        exact, magnified = np.zeros((2, 200, 400), np.uint32)
        shading.paint_globe(exact, dirty_tiles((400, 200)), face, turn, at, radius, lighting)
        paint_magnified(magnified, dirty_tiles((400, 200)), face, turn, at, radius, lighting)
        gaps = np.abs(exact.view(np.uint8).astype(int) - magnified.view(np.uint8))
        assert gaps.reshape(200, 400, 4)[..., 3].max() <= 3  # The limb is just as sharp.
        assert exact.any() and gaps.mean() < 2.5
