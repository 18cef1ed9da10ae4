from contextlib import suppress
from itertools import groupby

import pytest

from game.level import load_level
from game.level.catalogue import packs
from game.pilot.optimiser.keys import by_keys
from game.runs.medals import earned, medals_of, proof_of, replay_of
from game.runs.verify import verify
from game.sim.command import FULL, Command
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import step
from scripts.scripted_pilot import fly_by_prompts

ENTRIES = [entry for pack in packs() for entry in pack.entries]
KEYS = [Command(**{axis: side}) for axis in Command._fields[:3] for side in (FULL, -FULL)]
ENDS = (".json", ".replay", ".fast.replay", ".cheap.replay")
FIVE_MINUTES = 5 * 60 * 60
WORK = 200_000  # A parked ship repeats itself: this is some hundreds of laps among many bodies.

every_level = pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)


def proof(entry):
    found = proof_of(entry.level)
    assert found, f"The proof is missing or stale. Run: python main.py prove {entry.name}"
    return found


def outcome_of_holding(level, command):
    world = level.world()
    world.budget.limit = WORK
    with suppress(OverBudget):
        step(world, command._replace(warp=level.max_warp), FIVE_MINUTES)
    return world.mission.outcome


@every_level
def test_its_proof_flies_to_a_win_within_ninety_seconds(entry):
    verdict = verify(proof(entry))
    assert (verdict.reason, verdict.world.mission.outcome) == (None, "won")
    assert verdict.world.ticks <= 90 * 60


@every_level
@pytest.mark.parametrize("aim", ["fast", "cheap"])
def test_keys_could_fly_the_wins_that_set_its_author_medals(entry, aim):
    replay = replay_of(entry.level, aim)
    assert replay, f"It is missing or stale. Run: python main.py prove {entry.name}"
    verdict = verify(replay)
    assert (verdict.reason, verdict.unplayable, by_keys(replay.held)) == (None, None, True)


@every_level
def test_copying_the_proof_earns_no_author_time(entry):
    result = proof(entry).result
    medal = earned(entry.level, result.seconds, result.delta_v)[0]
    assert medal != "author"


@pytest.mark.parametrize(
    ("name", "seconds", "delta_v"),
    # Found by another search. Its 9.85 s skips the warp's ramp, which takes 0.4 s to reach 550x.
    [("geostationary", 15.27, 3876), ("moonshot", 9.85 + 0.4, 3453)],
)
def test_author_medals_are_as_hard_as_the_best_flights_known(name, seconds, delta_v):
    medals = medals_of(load_level(name))
    assert medals.time["author"] <= 1.01 * seconds
    assert medals.delta_v["author"] <= 1.003 * delta_v


@every_level
def test_doing_nothing_does_not_win(entry):
    assert outcome_of_holding(entry.level, Command()) != "won"


@every_level
def test_holding_one_key_wins_nothing_but_a_one_burn_lesson(entry):
    runs = groupby(command.throttled for command, _ in proof(entry).held)
    burns = sum(burning for burning, _ in runs)
    winners = [key for key in KEYS if outcome_of_holding(entry.level, key) == "won"]
    assert burns == 1 or winners == []


def test_a_pack_holds_its_levels_and_their_replays_and_nothing_else():
    wanted = {entry.path.with_suffix(end) for entry in ENTRIES for end in ENDS}
    wanted |= {entry.path.with_name("pack.json") for entry in ENTRIES}
    assert {path for entry in ENTRIES for path in entry.path.parent.iterdir()} <= wanted


def test_trims_bring_a_pilot_with_human_timing_from_earth_into_orbit_at_mars():
    assert fly_by_prompts(load_level("red-planet"), seed=0).mission.outcome == "won"
