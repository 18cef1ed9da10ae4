import json
from datetime import date, timedelta

import pytest

from game.errors import UserError
from game.modes import daily
from game.modes.streak import longest_streak, streak
from game.runs.identity import digest, level_hash
from scripts.daily_year import check

MONDAY = date(2027, 1, 4)


@pytest.mark.parametrize("days", [1, 5])
def test_a_daily_has_a_proof_that_verifies_and_can_be_won_by_the_prompts(days):
    assert all(check(MONDAY + timedelta(days)))


def test_a_date_gives_the_mission_that_it_always_has():
    assert level_hash(next(daily.drafts(MONDAY))) == "fe4fbc9f841a334e9b4da4e8c47ba4b3"


def test_a_fortnight_from_the_eleventh_of_january_2027_has_every_new_piece():
    days = (date(2027, 1, 11) + timedelta(n) for n in range(14))
    text = json.dumps([next(daily.drafts(day)) for day in days])
    pieces = "land landed air all any hold deploy bonus solid argument_of_periapsis burn_warp"
    assert [piece for piece in pieces.split() if f'"{piece}"' not in text] == []
    assert daily.kind_of(date(2027, 1, 10)) == "homecoming"


def test_the_first_fortnight_keeps_its_missions():
    days = (date(2027, 1, 11) + timedelta(n) for n in range(14))
    hashes = [level_hash(next(daily.drafts(day))) for day in days]
    assert digest(hashes) == "39a2d4d368b58f7f704f625f3d3b2f0f"


def test_a_daily_with_air_has_a_proof_that_verifies():
    assert check(date(2027, 1, 14), prompts=False)[:2] == (True, True)


def test_a_streak_counts_only_wins_on_the_day_and_waits_for_todays():
    days = {MONDAY + timedelta(n): "won on the day" for n in (0, 1, 2, 4, 5)}
    days[MONDAY + timedelta(3)] = "won later"
    assert [streak(days, MONDAY + timedelta(n)) for n in (2, 3, 5, 6, 7)] == [3, 3, 2, 2, 0]
    assert longest_streak(days) == 3


def test_no_two_days_of_a_year_are_the_same():
    days = (MONDAY + timedelta(n) for n in range(365))
    assert len({level_hash(next(daily.drafts(day))) for day in days}) == 365


def test_a_mission_that_cannot_be_won_is_never_offered(monkeypatch):
    sound = next(daily.drafts(MONDAY))
    rushed = sound | {"time_limit": 1}
    monkeypatch.setattr(daily, "drafts", lambda day: iter([rushed, sound]))
    assert daily.prove(MONDAY).level == sound
    monkeypatch.setattr(daily, "drafts", lambda day: iter([rushed]))
    with pytest.raises(UserError, match="No winnable mission"):
        daily.prove(MONDAY)
