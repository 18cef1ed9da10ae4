import itertools

from game.level import load_level
from game.modes.courier import courier_level
from game.pilot.cockpit import Cockpit, Controls
from game.pilot.prompts import prompt_for
from game.sim.stepping import step
from scripts import scripted_pilot

W, S, NOTHING = Controls(prograde=1), Controls(prograde=-1), Controls()


class Newcomer:
    def __init__(self, name):
        self.level = load_level(name)
        self.cockpit = Cockpit(self.level.world())

    @property
    def prompt(self):
        return prompt_for(self.level, self.cockpit)

    def hold(self, controls, ticks=3000, until=None):
        for _ in range(ticks):
            step(self.cockpit.world, self.cockpit.command(controls))
            if until and until in self.prompt:
                return self.prompt
        assert until is None, self.prompt
        return self.prompt

    def first_burn(self):
        self.hold(W, until="Let go")
        return self.hold(NOTHING, 30)


def test_the_wrong_key_is_named_at_once_and_for_a_while_after():
    player = Newcomer("come-on-down")
    assert player.hold(W, 10) == "Wrong way! Let go: this burn needs {retrograde}."
    assert player.hold(NOTHING, 60).startswith("Wrong key. ")
    assert not player.hold(NOTHING, 200).startswith("Wrong key. ")


def test_a_burn_held_past_its_band_is_too_far():
    player = Newcomer("first-light")
    assert player.hold(W, until="Let go") == "Let go!"
    assert player.hold(W, 60) == "Too far! Let go!"
    assert player.hold(S, 5) == "Too far. Hold {retrograde} to bring Ap back."


def test_a_burn_long_before_its_marker_is_too_early():
    player = Newcomer("two-burns")
    player.first_burn()
    assert player.hold(W, 10).startswith("Too early!")


def test_a_marker_that_goes_by_is_missed():
    player = Newcomer("two-burns")
    player.first_burn()
    player.hold(NOTHING, until="until the orbit is round")
    player.hold(NOTHING, until="Missed it. Coast up to Ap.")


def test_the_prompt_stops_offering_a_skip_during_one():
    player = Newcomer("two-burns")
    assert player.first_burn().startswith("Coast up to Ap. {next_event} skips there,")
    player.cockpit.warp_to_next_event()
    assert player.hold(NOTHING, 20) == "Coast up to Ap."


def test_a_flight_by_the_prompts_is_told_of_no_mistake(monkeypatch):
    cockpits = []
    monkeypatch.setattr(
        scripted_pilot, "prompt_for", lambda level, c: cockpits.append(c) or prompt_for(level, c)
    )
    for name in ("geostationary", "moonshot"):
        assert scripted_pilot.fly_by_prompts(load_level(name), seed=0).mission.outcome == "won"
        assert cockpits[-1].mistakes.latest is None


def test_the_way_home_from_a_heavy_moon_takes_one_correction(monkeypatch):
    engine = []

    def noting(world, command):
        if len(world.mission.score_attack.deliveries) == 8:
            engine.append(command.throttled)
        step(world, command)

    monkeypatch.setattr(scripted_pilot, "step", noting)
    world = scripted_pilot.fly_by_prompts(courier_level(2), seed=1, patience=80)
    assert len(world.mission.score_attack.deliveries) == 9
    assert sum(burning for burning, _ in itertools.groupby(engine)) == 3
