import itertools
import math
from dataclasses import replace

import pygame
import pytest

from game.app.features import FEATURES
from game.app.flight import governor
from game.app.flight.add_on import AddOn
from game.pilot.cockpit import Guidance
from game.sim.command import FULL, FULL_TURN


class Log(AddOn):
    def __init__(self, flight):
        super().__init__(flight)
        self.calls, self.commands = [], []

    def start(self):
        self.calls.append("start")

    def ticked(self, command):
        self.commands.append(command)

    def finish(self, report):
        self.calls.append("finish")

    def abandon(self):
        self.calls.append("abandon")


@pytest.fixture
def logged(start, hop):
    player = start(hop, features=replace(FEATURES, add_ons=(Log,)))
    return player, player.scene.add_ons[0]


def test_the_world_waits_for_the_first_move(start, hop):
    player = start(hop)
    player.tap("TAB", "C")
    player.send(pygame.MOUSEWHEEL, y=2)
    player.wait(30)
    assert player.scene.world.time == 0
    player.hold("W")
    player.wait(30)
    assert player.scene.world.ticks == 30
    assert player.scene.cockpit.readout.delta_v_spent == pytest.approx(0.2 * 30 / 60)


def test_no_label_lies_under_the_briefing(start):
    player = start("two-burns")
    player.look()
    seen, scale = player.look(), player.app.theme.scale
    briefing = seen["BRIEFING"].union(seen[" starts the timer."]).inflate(30, 0)
    labels = player.scene.view.labels.placed.values()
    assert labels
    assert not any(briefing.colliderect([side / scale for side in area]) for area in labels)


def test_a_click_on_a_name_follows_that_body(start):
    player = start("halcyon")
    player.look()
    view = player.scene.view
    body, area = view.named_bodies()[-1]
    player.send(pygame.MOUSEBUTTONDOWN, pos=area.center, button=1)
    player.wait(1)
    assert f"Following {view.world.rails.name(body)}" in " ".join(player.look())


def test_a_tap_between_two_ticks_burns_for_one_tick(logged):
    player, log = logged
    player.tap("W")
    player.wait(4)
    assert [command.prograde for command in log.commands] == [FULL, 0, 0, 0]


def test_frame_rate_and_stalls_do_not_change_the_flight(start, hop):
    script = {5: "W", 25: "W", 40: "PERIOD", 41: "PERIOD", 60: "D", 66: "D"}

    class Hands(AddOn):
        def start(self):
            self.states, self.held = [], set()

        def ticked(self, command):
            self.states.append((self.flight.world.time, self.flight.cockpit.readout.state))
            if name := script.get(self.flight.world.ticks):
                self.held ^= {name}
                (player.hold if name in self.held else player.release)(name)

    flights = []
    for fps in (30, 60, 144):
        player = start(hop, features=replace(FEATURES, add_ons=(Hands,)))
        player.tap("RETURN")
        player.wait(fps // 4, 1 / fps)
        player.wait(1, 0.5)
        player.wait(fps + fps // 2, 1 / fps)
        flights.append(player.scene.add_ons[0].states[:100])
    assert len(flights[0]) == 100
    assert flights[0] == flights[1] == flights[2]


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_a_second_is_sixty_ticks_at_any_frame_rate(start, hop, fps):
    player = start(hop)
    player.tap("RETURN")
    player.wait(fps, 1 / fps)
    assert player.scene.world.ticks == 60


def test_drawing_moves_on_evenly_between_ticks(start, hop):
    times = []

    class Watcher(AddOn):
        def dress(self, frame):
            times.append(frame.time)
            return frame

    player = start(hop, features=replace(FEATURES, add_ons=(Watcher,)))
    player.tap("RETURN")
    player.wait(20, 1 / 144)
    steps = [after - before for before, after in itertools.pairwise(times[-12:])]
    assert steps == pytest.approx([1 / 144] * 11)


def test_a_crash_says_why_and_retry_is_immediate(logged):
    player, log = logged
    flight = player.scene
    flight.guidance = Guidance.CUES
    player.hold("S")
    player.wait_for("Ship lost")
    player.release("S")
    reason = "The ship hit Rock. A burn went the wrong way: it had to speed up."
    assert reason in " ".join(player.look())
    player.tap("R")
    assert player.scene is flight
    assert flight.world.time == 0
    player.tap("R", "ESCAPE", "UP", "RETURN")
    assert log.calls == ["start", "finish", "start", "abandon", "start", "abandon"]
    assert player.caption == "Campaign"


def fly_by_the_cue(player):
    while player.scene.flying:
        phase = player.scene.cockpit.cue.phase
        (player.hold if phase in ("burn", "burning") else player.release)("W")
        if phase in ("wait", "coast") and player.scene.world.settings.warp == 1:
            player.tap("SPACE")
        player.wait(3)
        assert player.app.scenes[1].world.ticks < 6000


def test_a_win_is_heard_and_its_trip_is_drawn(start, hop):
    player = start(hop)
    player.tap("I", "I", "I")
    fly_by_the_cue(player)
    seen = player.look()
    hohmann = math.sqrt(4 / 3) - 1 + math.sqrt(1 / 2) - math.sqrt(1 / 3)
    assert {"Mission complete", "Trip"} <= seen.keys()
    assert player.app.scenes[1].cockpit.readout.delta_v_spent == pytest.approx(hohmann, rel=0.05)
    assert player.heard.count("click") == 2
    assert "won" in player.heard


def test_the_first_launch_is_the_first_lesson_and_leads_to_the_second(start):
    player = start(first=True)
    assert player.scene.label == "Mission 1"
    fly_by_the_cue(player)
    player.tap("RETURN")
    assert player.scene.label == "Mission 2"
    assert len(player.app.scenes) == 2
    assert start(first=True).caption == "Campaign"


@pytest.mark.parametrize("loss", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_losing_focus_or_a_gamepad_pauses_and_lets_go(logged, loss):
    player, log = logged
    player.hold("W")
    player.tilt("LEFTX", 1)
    player.wait(3)
    player.send(loss)
    player.wait(10)
    assert (player.caption, len(log.commands)) == ("Paused", 3)
    player.tap("ESCAPE")
    player.wait(1)
    assert [command.throttled for command in log.commands] == [True, True, True, False]


def test_a_trigger_is_an_analogue_throttle_and_a_resting_stick_is_nothing(logged):
    player, log = logged
    player.tilt("LEFTY", 0.15)
    for share in (0.2, 0.53, 1.0, 0.0):
        player.tilt("TRIGGERRIGHT", share)
        player.wait(1)
    throttles = [command.prograde / FULL for command in log.commands]
    assert throttles == pytest.approx([0.15, 0.5, 1, 0], abs=0.01)
    assert not any(command.normal for command in log.commands)
    assert player.app.devices.labels["prograde"] == "RT"


def test_rotate_and_thrust_turns_for_free_and_burns_where_it_points(logged):
    player, log = logged
    player.app.change(rotate_and_thrust=True)
    player.hold("A")
    player.wait(27)  # A quarter turn to the left of +Y, at 200 degrees a second.
    player.release("A")
    assert player.scene.cockpit.readout.delta_v_spent == 0
    player.hold("W")
    player.wait(1)
    assert log.commands[-1].heading == FULL_TURN / 2
    assert player.scene.cockpit.readout.thrust == pytest.approx((-1, 0, 0), abs=1e-9)


@pytest.mark.parametrize(("level", "gives_way"), [("sol", True), ("two-burns", False)])
def test_warp_gives_way_to_a_slow_machine_only_in_free_flight(start, monkeypatch, level, gives_way):
    monkeypatch.setattr(governor, "perf_counter", itertools.count(0, 0.2).__next__)
    player = start(level)
    player.app.change(slow_warp=False)
    player.scene.enter()
    player.tap("4", "RETURN")
    asked = player.scene.cockpit.warp.chosen
    assert asked > 1
    player.wait(40)
    assert ("Warp lowered" in player.notices) == gives_way
    assert (player.scene.world.settings.warp < asked) == gives_way


def test_with_rotate_and_thrust_the_prompt_says_where_to_point(start):
    player = start("come-on-down")
    player.tap("RETURN")
    player.wait_for("Hold S")
    player.app.change(rotate_and_thrust=True)
    player.wait(1)
    assert "Point against your path with AD. Hold W" in player.caption


def test_a_tap_before_a_retry_does_not_start_the_next_attempt(start, hop):
    player = start(hop)
    player.tap("W", "R")
    player.wait(2)
    assert player.scene.world.ticks == 0


def test_a_level_too_heavy_to_fly_is_left_with_a_message(start, monkeypatch):
    player = start("moonshot")
    monkeypatch.setattr("game.app.flight.work_limit.WORK_PER_TICK", 10)
    player.hold("W")
    player.wait(5)
    assert player.caption == "Campaign"
    assert "too many steps" in player.notices
