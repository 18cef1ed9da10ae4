from contextlib import suppress
from itertools import groupby

import pytest

from game.level import load_level
from game.level.catalogue import packs
from game.runs.medals import proof_of
from game.runs.verify import verify
from game.sim.command import FULL, Command
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import step
from scripts.scripted_pilot import fly_by_prompts

ENTRIES = [entry for pack in packs() for entry in pack.entries]
KEYS = [Command(**{axis: side}) for axis in Command._fields[:3] for side in (FULL, -FULL)]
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
def test_doing_nothing_does_not_win(entry):
    assert outcome_of_holding(entry.level, Command()) != "won"


@every_level
def test_holding_one_key_wins_nothing_but_a_one_burn_lesson(entry):
    runs = groupby(command.throttled for command, _ in proof(entry).held)
    burns = sum(burning for burning, _ in runs)
    winners = [key for key in KEYS if outcome_of_holding(entry.level, key) == "won"]
    assert burns == 1 or winners == []


def test_a_pack_holds_its_levels_and_their_proofs_and_nothing_else():
    wanted = {entry.path.with_suffix(end) for entry in ENTRIES for end in (".json", ".replay")}
    assert {path for entry in ENTRIES for path in entry.path.parent.iterdir()} == wanted


def test_trims_bring_a_pilot_with_human_timing_from_earth_into_orbit_at_mars():
    assert fly_by_prompts(load_level("red-planet"), seed=0).mission.outcome == "won"
