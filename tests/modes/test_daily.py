from datetime import date, timedelta

import pytest

from game.errors import UserError
from game.modes import daily
from game.runs.identity import level_hash
from scripts.daily_year import check

MONDAY = date(2027, 1, 4)


@pytest.mark.parametrize("days", [1, 5])
def test_a_daily_has_a_proof_that_verifies_and_can_be_won_by_the_prompts(days):
    assert all(check(MONDAY + timedelta(days)))


def test_a_date_gives_the_mission_that_it_always_has():
    assert level_hash(next(daily.drafts(MONDAY))) == "fe4fbc9f841a334e9b4da4e8c47ba4b3"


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
