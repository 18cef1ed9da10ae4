"""Moments of the bundled missions' proofs, as the viewer draws them."""

import pygame
import pytest

from game.app.runs.replay_view import ReplayView
from game.level import load_level
from game.render.draw.framebuffer import blank
from game.render.flight.frame import Options
from game.render.ground import lander
from game.runs.medals import replay_of

SIZE = (1024, 600)


def moments(name, *shares):
    level, picture = load_level(name), blank(SIZE)
    proof = replay_of(level, "proof")
    showing = ReplayView(proof, level)
    for share in shares:
        showing.go_to(int(share * proof.result.ticks))
        for _ in range(8):
            showing.update(0.25, SIZE, Options())
        showing.draw(picture)
        yield showing, pygame.surfarray.array3d(picture)


def test_a_slow_fall_through_air_hangs_from_a_parachute(monkeypatch):
    drawn, draw = [], lander.draw_parachute
    monkeypatch.setattr(lander, "draw_parachute", lambda *args: drawn.append(draw(*args)))
    assert len([*moments("apollo", 0.96, 0.99)]) == 2 and drawn


@pytest.mark.parametrize("name", ["figure-of-eight", "wall-of-death", "slalom"])
def test_a_course_of_fixed_gates_fills_the_picture_whatever_the_orbit(name):
    for showing, _ in moments(name, 0, 0.5, 0.95):
        camera, rails = showing.view.camera, showing.view.sheet.system.rails
        places = camera.centred(rails.positions(0.0), rails.index(camera.anchor))
        points = camera.projection(SIZE).points(places[1:])
        assert (points > 0).all() and (points < SIZE).all()
        assert (points.max(axis=0) - points.min(axis=0)).max() > SIZE[1] / 2
