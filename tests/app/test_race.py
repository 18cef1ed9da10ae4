"""Ghosts, the key display, rewinding, the split screen and boards, as a player meets them."""

# ruff: noqa: F811 - the fixtures are imported

import json

import pygame
import pytest

from game.app.boards.naming import NameEntry
from game.app.race.duel import Duel
from game.level import load_level
from game.runs.category import Aids
from game.runs.recorder import checkpoint_of, record
from game.runs.replay import write_replay
from game.runs.verify import verify
from game.sim.command import Command
from scripts.random_runs import check_runs
from tests.app.test_runs import DASH, PROOF, burn, dash, player, replays, result, win  # noqa: F401
from tests.runs.flights import noted


def theirs(dash, wait, runner):
    """A win in `wait` + 24 ticks, with its first split 12 ticks after the wait."""
    replay = record(load_level(dash), [(Command(), wait), *PROOF], "player")
    return noted(replay, runner=runner, aids=Aids(assists=True))


def ghosts(player):
    return [ghost.name for ghost in player.scene._frame.ghosts]


def test_five_named_ghosts_fly_at_once_and_the_timer_has_the_gap_to_the_rival(player, dash):
    for wait, runner in enumerate(["Ada", "Bo", "Cy", "Di", "Ed", "Ed"], 1):
        player.app.keeper.lineup.invite(player.scene.level, theirs(dash, wait, runner))
    player.tap("R")
    burn(player, 12)
    player.wait(1)
    assert ghosts(player) == ["Ed 2", "Ed", "Di", "Cy", "Bo"]
    assert len({ghost.colour for ghost in player.scene._frame.ghosts}) == 5
    assert ("Ed 2", "−0.10") in [row[:2] for row in player.scene._frame.timer_rows]
    player.tap("G")
    player.click("Ed")
    player.click("Ada")
    player.tap("ESCAPE")
    player.wait(1)
    assert ghosts(player) == ["Ada", "Ed 2", "Di", "Cy", "Bo"]


def test_the_authors_fast_and_cheap_flights_are_offered_as_ghosts(player, dash):
    for wait, aim in enumerate(("fast", "cheap")):
        write_replay(dash.with_suffix(f".{aim}.replay"), theirs(dash, wait, None))
    player.tap("G")
    player.click("Author, cheap")
    assert {"Author, fast", "Author, cheap (rival)"} <= player.look().keys()


def test_the_key_display_shows_only_when_it_is_on(player):
    burn(player, 2)
    assert "Q" not in player.look()
    player.app.change(key_display=True)
    assert {*"QWEASD"} <= player.look().keys()


def test_holding_rewind_goes_back_along_the_same_flight_and_makes_it_practice(player, dash, saves):
    burn(player, 12)
    player.wait(200)
    player.tap("Z")
    player.wait(1)
    assert "Practice" not in player.look()  # A slip of the finger spoils nothing.
    player.hold("Z")
    player.wait(80)
    assert player.caption == "Rewinding"
    player.release("Z")
    player.wait(1)
    world = player.scene.world
    assert 100 < world.ticks < 213
    again = record(load_level(dash), [PROOF[0], (Command(), world.ticks - 12)])
    assert checkpoint_of(world) == again.checkpoints[-1]
    burn(player, 20)
    player.wait(1)
    player.scene.interrupt()
    verdict = verify(player.app.scenes[1].add_ons[0].replay())
    assert (verdict.category, verdict.playable) == ("tool", True)


def test_any_replay_can_be_taken_over_or_compared_in_the_viewer(start, dash, saves, tmp_path):
    write_replay(dash.with_suffix(".replay"), record(load_level(dash), PROOF))
    write_replay(file := tmp_path / "ada.replay", theirs(dash, 6, "Ada"))
    player = start(dash)
    player.app.change(ease_engine=False)
    player.app.keeper.lineup.invite(player.scene.level, theirs(dash, 2, "Bo"))
    player.send(pygame.DROPFILE, file=str(file))
    player.tap("U")
    assert player.caption == "Ada against Bo"
    assert "0.07 s lost, most in coasting for objective 1." in player.look()
    player.tap("ESCAPE", "SPACE", *["RIGHT"] * 19, "Y")
    assert player.scene.world.ticks == 19
    burn(player, 11)
    player.wait(1)
    (mine,) = (replay for replay in replays(saves) if replay.practice)
    assert (mine.result.ticks, mine.runner, verify(mine).ok) == (30, None, True)


def test_two_players_race_on_one_timer_with_warps_of_their_own(start, dash, saves):
    dash.write_text(json.dumps(DASH | {"max_warp": 5}))
    player = start()
    player.app.change(ease_engine=False, slow_warp=False, runner="Kim")
    player.app.push(duel := Duel(player.app, load_level(dash)))
    player.tap("X")
    player.wait(200)
    assert "Ready" in player.look()  # It waits for both.
    player.send(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_Y, instance_id=4)
    player.tap("SLASH")
    player.wait(180)
    upper, lower = duel.seats
    for ticks, travel in ((12, 32767), (1, 0), (11, 32767), (1, 0)):
        trigger = pygame.CONTROLLER_AXIS_TRIGGERRIGHT
        player.send(pygame.CONTROLLERAXISMOTION, axis=trigger, value=travel, instance_id=4)
        player.wait(ticks)
    assert (upper.world.base_ticks, lower.world.base_ticks) == (50, 24)
    assert [frame.ghosts[0].name for frame in duel._frames] == ["Player 2", "Kim"]
    assert "Finished at 0:00.40" in player.look()
    player.hold("S")
    player.wait_for("Player 2 wins")
    runs = {replay.runner: verify(replay) for replay in replays(saves)}
    assert {name: run.category for name, run in runs.items()} == {"Kim": "pure", "Player 2": "pure"}
    player.click("Race again")
    assert (player.scene, upper.world.ticks, len(replays(saves))) == (duel, 0, 2)


def test_a_runner_types_a_name_once_and_each_replay_has_it(start, dash, saves):
    player = start()
    player.click("Boards")
    player.tap("RETURN", "H", "SPACE")
    player.send(pygame.TEXTINPUT, text="Zoë  Bx")
    player.tap("BACKSPACE", "RETURN")
    player.app.change(ease_engine=False)
    win(start(dash))
    assert replays(saves)[0].runner == "Zoë B"


def test_a_dropped_board_gives_a_place_and_the_next_better_run_to_race(player, dash, tmp_path):
    for wait, runner in ((1, "Ada"), (3, "Bo"), (4, "Kim"), (9, "Cy")):
        write_replay(tmp_path / "board" / f"{runner}.replay", theirs(dash, wait, runner))
    player.app.change(runner="kim")
    player.send(pygame.DROPFILE, file=str(tmp_path / "board"))
    player.app.keeper.boards.wait()
    win(player, pause=7)
    result(player)
    player.click("Board")
    assert {"Place 3 of 4", "YOU"} <= player.look().keys()
    player.click("Race Bo")
    burn(player, 2)
    assert ghosts(player)[0] == "Bo"
    player.scene.leave()
    player.click("Boards")
    player.click("Dash  ·  open, by time")
    player.click("4.  Cy")
    assert player.scene.showing.playback.replay.runner == "Cy"


def test_runs_flown_through_the_real_controls_at_random_are_playable(start):
    categories, faults = check_runs(start().app, runs=4, seed=3, frames=80)
    assert (faults, categories.total()) == ([], 4)


@pytest.mark.parametrize("key", ["RETURN", "ESCAPE"])
def test_text_input_is_off_again_after_the_name_is_asked_for(start, monkeypatch, key):
    player, calls = start(), []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    player.app.push(NameEntry(player.app))
    player.tap(key)
    assert calls == ["on", "off"]
