import re
from datetime import date

import pygame
import pytest

from game.app.modes import prover
from game.app.modes.courier_tab import CourierTab
from game.app.modes.daily_tab import DailyTab
from game.app.platform import child
from game.modes import daily
from game.runs.verify import verify

DAY = date(2027, 1, 5)


def open_route(player, digits):
    player.scene.show(CourierTab)
    for digit in digits:
        player.send(pygame.KEYDOWN, scancode=0, key=0, mod=0, unicode=digit)
    player.tap("RETURN")
    return player.scene


def obey(player, until):
    held = set()
    for _ in range(6000):
        wanted = set() if until() else set(re.findall(r"Hold ([WSAD]) ", player.caption))
        for key in held - wanted:
            player.release(key)
        for key in wanted - held:
            player.hold(key)
        held = wanted
        if until():
            return
        if not held and "Space skips" in player.caption:
            player.tap("SPACE")
        player.wait(1)
    pytest.fail(f"stuck at {player.caption!r}")


def burn_all_the_fuel(player):
    player.hold("W")
    player.wait(500)
    player.release("W")


def test_a_courier_run_outlasts_quitting_enters_the_table_and_verifies(start):
    player = start()
    attack = open_route(player, "07").world.mission.score_attack
    assert player.caption.startswith("Courier 7 ")
    obey(player, until=lambda: attack.score)
    assert {"×2", f"{attack.score}", "job 2"} <= player.look().keys()

    player = start()
    player.tap("RETURN")
    flight = player.scene
    assert flight.world.mission.score_attack == attack
    burn_all_the_fuel(player)
    assert {"New high score", "HIGH SCORES", "Next: bronze at 2,500."} <= player.look().keys()
    player.tap("R")
    assert flight.level.title == "Courier 7" and "High score" in player.look()
    assert player.app.keeper.ghost(flight.level)[0] == "Your best"

    flight.leave()
    (entry,) = player.scene.show(CourierTab).scores
    assert (
        verify(entry.book.replay_of(entry.run)).world.mission.score_attack.score == entry.score > 0
    )
    player.tap("DOWN", "V")
    assert {"CLOCK", "Final score"} <= player.look().keys()


def test_one_key_after_a_run_starts_a_new_route(start, monkeypatch):
    monkeypatch.setattr("random.choice", lambda routes: 8)
    player = start()
    flight = open_route(player, "7")
    burn_all_the_fuel(player)
    player.tap("RETURN")
    assert player.scene is flight and (flight.level.title, flight.world.ticks) == ("Courier 8", 0)


@pytest.fixture
def one_day(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: DAY)
    prover.proving.cache_clear()
    yield
    prover.proving.cache_clear()


def test_the_daily_is_offered_once_proved_and_its_result_copies(start, one_day, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    player = start()
    player.scene.show(DailyTab)
    player.wait(1)
    player.tap("RETURN")
    assert player.caption == "Daily" and "Fly" not in player.look()
    assert prover.proving(DAY).result(240).result.outcome == "won"
    player.click("Fly")
    flight = player.scene
    obey(player, until=lambda: flight.report)
    player.wait(60)
    player.tap("C", "ESCAPE", "C")
    line = r"Twoburn Daily 2027-01-05 \| 0:\d\d\.\d\d \(\w+\) \| [\d,.]+ m/s \(\w+\) \| 1 try"
    assert len(copied) == 2 and copied[0] == copied[1] and re.fullmatch(line, copied[0])


def test_a_daily_that_cannot_be_proved_says_why_and_is_not_offered(start, one_day, monkeypatch):
    monkeypatch.setattr(child, "_MAIN", "raise SystemExit('The disk is on fire.')")
    player = start()
    player.scene.show(DailyTab)
    prover.proving(DAY).exception(240)
    seen = player.look()
    assert "The disk is on fire." in " ".join(seen) and "Fly" not in seen
