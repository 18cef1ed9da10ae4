import itertools
import math
import re
from dataclasses import replace

import pytest

from game.app.runs.recording import recording_of
from game.runs.replay import read_replay
from game.sim.courier.state import Cloud, Courier
from game.sim.stepping import step
from tests.app.test_modes import obey, open_route
from tests.modes.test_tours import SAMPLE


def open_tour(start, digits="5"):
    player = start()
    flight = open_route(player, digits, classic=False)
    return player, flight, flight.world.get(flight.world.mission.ship, Courier)


def take_over_before(start, kind):
    """The sample run at the delivery before its first job of a kind, with that job chosen."""
    player, flight, _ = open_tour(start, "1")
    replay, world = read_replay(SAMPLE), flight.level.world()
    courier = world.get(world.mission.ship, Courier)
    for command, held in replay.held:
        ticks = courier.delivered_at
        step(world, command, held)
        if courier.last and courier.last.kind == kind:
            break
    recording_of(flight).take_over(replay, ticks)
    courier = flight.world.get(flight.world.mission.ship, Courier)
    player.tap(str(1 + [job.kind for job in courier.jobs].index(kind)))
    return player, flight, courier


def put_debris_ahead(player, flight, courier):
    obey(player, until=lambda: "Space skips" in player.caption)
    path, soon = flight.cockpit.readout.path, flight.cockpit.cue.time - 600
    x, y, _ = path.state(soon)[1].position
    radius = math.hypot(x, y)
    phase = math.atan2(y, x) - soon * math.sqrt(3.6e14 / radius**3)
    courier.debris = (Cloud(radius, phase, False, 0.045 * radius, 0.0),)


def test_debris_on_the_path_takes_the_warp_off_and_the_key_that_is_named_clears_it(start):
    player, flight, courier = open_tour(start)
    put_debris_ahead(player, flight, courier)
    player.wait(1)
    assert "Debris ahead" in player.caption and flight.cockpit.warp.chosen == 1
    player.look()
    assert "strike" in flight.view.labels.placed
    (key,) = re.findall(r"Tap ([AD]) until", player.caption)
    player.hold(key)
    player.wait(20)
    player.release(key)
    player.wait(2)
    assert "Debris" not in player.caption


def test_a_skip_into_debris_is_stopped_once(start):
    player, flight, courier = open_tour(start)
    flight.cockpit.warp.choose(1)
    put_debris_ahead(player, flight, courier)
    for strikes in (0, 1):
        player.tap("SPACE")
        player.wait(90)
        assert courier.strikes == strikes
    assert any("Multiplier halved" in words for words in player.look())


def test_a_pilot_who_obeys_the_prompts_a_third_of_a_second_late_lands(start):
    player, flight, courier = take_over_before(start, "landing")
    mission, seen = flight.world.mission, [""] * 20
    met = mission.met
    while mission.met == met and mission.outcome == "flying":
        seen.append(player.caption)
        (player.hold if "Hold S" in seen[-20] else player.release)("S")
        if "Space skips" in player.caption and "Hold S" not in seen[-20]:
            player.tap("SPACE")
        player.wait(1)
    assert (mission.outcome, courier.last.kind) == ("flying", "landing")


def test_a_key_still_held_at_a_docking_is_not_charged_to_the_next_job(start):
    player, flight, _ = take_over_before(start, "station")
    mission = flight.world.mission
    met = mission.met
    obey(player, until=lambda: mission.met > met)
    player.hold("S")  # before another tick has seen the keys up
    player.wait(15)
    spent = flight.cockpit.readout.delta_v_spent
    assert spent == pytest.approx(mission.score_attack.spent_before)
    assert "Let go" in player.caption
    player.wait(40)  # Held on, it is meant.
    assert flight.cockpit.readout.delta_v_spent > spent


def test_retry_takes_two_presses_once_a_tour_has_a_score(start):
    player, flight, _ = open_tour(start)
    obey(player, until=lambda: flight.world.mission.met)
    player.tap("R")
    assert flight.world.mission.met == 1 and "R again" in player.notices
    player.tap("R")
    assert flight.world.ticks == 0
    player.tap("H")
    assert "Choose the next job" in player.look() and "Next focus" not in player.look()


def test_four_upgrade_cards_leave_the_other_panels_clear_in_the_smallest_window(start):
    player, flight, courier = open_tour(start)
    player.tap("W")
    player.wait(2)
    courier.upgrades, flight.waiting = ("bay", "armour", "ion"), True
    courier.jobs = tuple(replace(job, upgrade="ion") for job in (*courier.jobs, courier.jobs[0]))
    assert player.app.window.surface.size == (1024, 600)
    player.look()
    assert not any("starts the timer" in words for words in player.look())
    assert not any(a.colliderect(b) for a, b in itertools.combinations(flight.view.hud, 2))
