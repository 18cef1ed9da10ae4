import pygame
import pytest

from game.app.platform.render_scale import AutomaticScale

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)


def scales(automatic, window, fixed, by_area, frames=600):
    """At each frame, on a machine whose load at full size is `fixed + by_area`."""
    found = []
    for _ in range(frames):
        found.append(scale := automatic.scale(window))
        automatic.note(fixed + by_area * scale**2, window)
    return found


@pytest.mark.parametrize(("by_area", "settled"), [(0.3, 1), (0.8, 0.75), (1.8, 0.5), (9, 0.5)])
def test_it_settles_within_two_seconds_on_the_largest_picture_that_keeps_up(by_area, settled):
    found = scales(AutomaticScale(), ULTRA_HD, 0.3, by_area)
    assert set(found[120:]) == {settled}


def test_full_hd_is_never_drawn_smaller():
    assert set(scales(AutomaticScale(), FULL_HD, 1, 5)) == {1}


def test_it_goes_back_up_when_the_work_eases_and_ignores_a_hiccup():
    automatic = AutomaticScale()
    assert scales(automatic, ULTRA_HD, 0.3, 2)[-1] == 0.5
    assert scales(automatic, ULTRA_HD, 0.1, 0.3)[-1] == 1
    found = scales(automatic, ULTRA_HD, 9, 0, frames=5) + scales(automatic, ULTRA_HD, 0.1, 0.3)
    assert set(found) == {1}


def test_a_half_size_picture_fills_the_window_and_takes_its_clicks(start):
    player = start()
    window = player.app.window
    window.native.size = (2400, 1400)
    player.app.change(render_scale=0.5, reduced_motion=True)
    at = [2 * part * player.app.theme.scale for part in player.look()["Settings"].center]
    assert window.surface.size == (1200, 700)
    assert window.native.get_surface().get_at((2399, 1399)) == window.surface.get_at((1199, 699))
    player.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    assert "Render scale" in player.look()
