"""What the campaign offers, counted from its levels and their replays."""

from itertools import accumulate

import pytest

from game.level.catalogue import packs
from game.runs.medals import medals_of, replay_of
from game.sim.components import TICKS_PER_SECOND, Air, Hull
from game.sim.mission.targets import Touchdown

DESIGNED = ("small-worlds", "crossroads", "spaceflight", "frontier", "expert")
TRIES = 3  # that a newcomer takes over a mission
READING = 30  # s, for each briefing


@pytest.fixture(scope="module")
def campaign():
    return {pack.name: [entry.level for entry in pack.entries] for pack in packs()}


@pytest.fixture(scope="module")
def levels(campaign):
    """Those of the packs that are held to this design. The others keep their released flights."""
    return [level for name in DESIGNED for level in campaign[name]]


def lands(level):
    goals = level.blueprint.mission.objectives
    return any(isinstance(one.target, Touchdown) for goal in goals for one in goal.singles())


def uses_air(level):
    world = level.world()
    return any(world.each(Air)) and any(hull.drag for _, hull in world.each(Hull))


def offers_a_choice(level):
    return any(len(goal.parts) > 1 for goal in level.blueprint.mission.objectives)


def has_two_good_answers(level):
    fast, cheap = (replay_of(level, aim).result for aim in ("fast", "cheap"))
    return fast.ticks <= 0.85 * cheap.ticks and cheap.delta_v <= 0.9 * fast.delta_v


def test_there_are_at_least_55_missions(campaign, levels):
    assert sum(map(len, campaign.values())) >= 55
    assert len(levels) >= 24


@pytest.mark.parametrize(("kind", "least"), [(lands, 6), (uses_air, 4), (offers_a_choice, 6)])
def test_missions_land_use_air_and_offer_choices(levels, kind, least):
    assert sum(map(kind, levels)) >= least


def test_most_missions_have_a_bonus(levels):
    assert sum(bool(level.blueprint.mission.bonus) for level in levels) > len(levels) / 2


def test_no_proof_coasts_for_more_than_five_seconds_at_a_stretch(levels):
    coasts = {level.name: replay_of(level, "proof").longest_coast for level in levels}
    assert [name for name, ticks in coasts.items() if ticks > 5 * TICKS_PER_SECOND] == []


def test_seven_missions_in_ten_have_a_fast_answer_and_a_cheap_one(levels):
    assert sum(map(has_two_good_answers, levels)) >= 0.7 * len(levels)


@pytest.mark.parametrize("name", ["slalom", "wall-of-death", "figure-of-eight"])
def test_a_slalom_keeps_the_engine_lit_most_of_the_time(levels, name):
    (proof,) = (replay_of(level, "proof") for level in levels if level.name == name)
    assert sum(ticks for command, ticks in proof.held if command.throttled) > proof.result.ticks / 2


def test_a_newcomer_comes_to_a_landing_within_ten_minutes(campaign):
    order = [level for pack in campaign.values() for level in pack]
    times = (READING + TRIES * replay_of(level, "proof").result.seconds for level in order)
    starts = zip(order, accumulate(times, initial=0), strict=False)
    assert next(time for level, time in starts if lands(level)) <= 600


def test_author_medals_are_the_author_flights_even_where_a_level_sets_its_own(levels):
    for level in levels:
        medals = medals_of(level)
        fast, cheap = (replay_of(level, aim).result for aim in ("fast", "cheap"))
        assert medals.time["author"] == round(fast.seconds, 2), level.name
        assert cheap.delta_v <= medals.delta_v["author"] < cheap.delta_v + 0.1, level.name
