import re
from datetime import date

import pygame
import pytest

from game.app.modes import prover
from game.app.modes.courier_tab import CourierTab
from game.app.modes.daily_tab import DailyTab
from game.app.platform import child
from game.modes import daily
from game.modes.streak import standings
from game.runs.verify import verify
from game.sim import Body, Ship
from game.sim.courier.state import Courier
from game.sim.courier.upgrades import UPGRADES

DAY = date(2027, 1, 5)


def open_route(player, digits, classic=True):
    player.scene.show(CourierTab)
    if classic:
        player.tap("C")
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
    player.wait(620)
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
    assert {"New high score", "HIGH SCORES"} <= player.look().keys()
    player.tap("R")
    assert flight.level.title == "Courier 7" and "High score" in player.look()

    flight.leave()
    tab = player.scene.show(CourierTab)
    assert tab.scores == []  # The tours' table is another.
    player.tap("C")
    (entry,) = tab.scores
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


def test_a_tour_is_flown_by_choosing_jobs_and_waits_while_an_upgrade_is_chosen(start):
    player = start()
    flight = open_route(player, "5", classic=False)
    mission = flight.world.mission
    courier = flight.world.get(mission.ship, Courier)
    for key, job in zip("123", courier.jobs, strict=True):
        player.tap(key)
        assert flight.cockpit.readout.objective == job.objective and flight.waiting
    player.tap("TAB")
    first = courier.jobs[0]
    obey(player, until=lambda: mission.met == 1)
    assert courier.last.cargo == first.cargo
    obey(player, until=lambda: mission.met == 2)
    ticks, prizes = flight.world.ticks, [job.upgrade for job in courier.jobs]
    player.wait(30)
    assert flight.world.ticks == ticks
    player.click(f"Wins: {UPGRADES[prizes[1]].title}")
    assert flight.cockpit.readout.objective == courier.jobs[1].objective

    flight.leave()
    player.click(f"Continue, at {mission.score_attack.score:,} points")
    assert player.scene.world.get(mission.ship, Courier) == courier
    burn_all_the_fuel(player)
    assert {"New high score", "TOUR", "New tour"} <= player.look().keys()


def test_a_first_in_free_flight_goes_in_the_logbook_and_is_there_next_time(start):
    player = start("free-earth-moon")
    world = player.scene.world
    moon = next(entity for entity, body in world.each(Body) if body.name == "Moon")
    world.set(world.mission.ship, Ship((2e6, 0, 0), (0, 1570, 0), moon, 100.0))
    player.tap("W")
    player.wait(20)
    assert "First orbit of Moon" in player.notices

    player = start("free-earth-moon")
    assert "1 of 6" in player.look()
    player.tap("ESCAPE")
    player.click("Logbook")
    assert str(daily.today()) in player.look()


@pytest.fixture
def one_day(monkeypatch, tmp_path):
    monkeypatch.setattr(prover, "_file_of", lambda day: tmp_path / "dailies" / f"{day}.replay")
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
    assert "Your best" in player.look()  # The mission can be read meanwhile.
    assert prover.proving(DAY).result(240).result.outcome == "won"
    player.click("Fly")
    flight = player.scene
    player.tap("I", "I", "I")
    obey(player, until=lambda: flight.report)
    player.wait(90)
    player.tap("C", "ESCAPE", "C")
    line = r"Twoburn Daily 2027-01-05 \| 0:\d\d\.\d\d \(\w+\) \| [\d,.]+ m/s \(\w+\) \| 1 try"
    assert len(copied) == 2 and copied[0] == copied[1] and re.fullmatch(line, copied[0])
    assert "gold" not in copied[0] and "author" not in copied[0]  # It was guided.

    tab = player.scene.tab
    assert standings(player.app.keeper.records) == {DAY: "won later"}
    player.tap("RIGHT", "UP")
    assert tab.day == date(2026, 12, 29) and {"December 2026", "0 days"} <= player.look().keys()

    proof = prover.proving(DAY).result()
    monkeypatch.setattr(child, "_MAIN", "raise SystemExit('No child is needed.')")
    prover.proving.cache_clear()
    assert prover.proving(DAY).result(240) == proof
    kept = prover._file_of(DAY)
    kept.write_text(kept.read_text().replace("Daily", "Dally"))
    prover.proving.cache_clear()
    assert prover.proving(DAY).exception(240)


def test_a_daily_that_cannot_be_proved_says_why_and_is_not_offered(start, one_day, monkeypatch):
    monkeypatch.setattr(child, "_MAIN", "raise SystemExit('The disk is on fire.')")
    player = start()
    player.scene.show(DailyTab)
    prover.proving(DAY).exception(240)
    seen = player.look()
    assert "The disk is on fire." in " ".join(seen) and "Fly" not in seen
