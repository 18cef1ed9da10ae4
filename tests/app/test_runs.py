"""Runs as a player meets them: recorded, timed, raced, saved and watched."""

import itertools
import json
import math
import socket
from dataclasses import replace

import pygame
import pytest

from game.app import settings
from game.app.features import FEATURES
from game.app.flight import scene as flight_scene
from game.app.flight.add_on import AddOn
from game.app.platform.crash import reporting_errors
from game.app.runs.viewer import Viewer
from game.errors import UserError
from game.level import catalogue, load_level
from game.runs.category import Aids
from game.runs.identity import level_hash
from game.runs.marathons.file import read_marathon, verify_marathon
from game.runs.medals import proof_of
from game.runs.recorder import checkpoint_of, record
from game.runs.replay import read_replay, write_replay
from game.runs.verify import verify
from game.sim.command import FULL, Command
from game.sim.stepping import step

# From r = 1 with mu = 1, a tick of thrust adds 1/300. The apoapsis v²/(2 - v²) passes 1.14 at
# v = 1.0322 and 1.33 at v = 1.0685, which are the near edges of the two bands: ticks 10 and 21.
DASH = {
    "format": 1,
    "title": "Dash",
    "system": {"name": "Toy", "G": 1, "bodies": [{"name": "Rock", "mass": 1, "radius": 0.8}]},
    "time_scale": 0.02,
    "ship": {"orbit": {"around": "Rock", "semi_major_axis": 1}, "acceleration": 10, "delta_v": 0.2},
    "objectives": [
        {"type": "orbit", "around": "Rock", "apoapsis": 1.2},
        {"type": "orbit", "around": "Rock", "apoapsis": 1.4},
    ],
    "medals": {"time": {"gold": 0.45, "silver": 1}, "delta_v": {"bronze": 0.1}},
}
PROOF = [(Command(prograde=FULL), 12), (Command(), 1), (Command(prograde=FULL), 11), (Command(), 1)]


@pytest.fixture
def dash(tmp_path):
    (path := tmp_path / "dash.json").write_text(json.dumps(DASH))
    return path


@pytest.fixture
def player(start, dash):
    player = start(dash)
    player.app.change(ease_engine=False)
    player.scene.enter()
    return player


def burn(player, ticks):
    player.hold("W")
    player.wait(ticks)
    player.release("W")


def win(player, pause=1, last=11):
    """In 12 + pause + last ticks. The next tick, with the engine off, ends the mission."""
    burn(player, 12)
    player.wait(pause)
    burn(player, last)
    player.wait(1)


def result(player):
    player.tap("RETURN")
    player.wait(1)
    player.wait(1, dt=2)
    return player.look()


def replays(saves):
    return [read_replay(path) for path in sorted(saves.glob("replays/*/*.replay"))]


def test_a_win_leaves_a_replay_with_the_time_shown_and_medals_that_last(player, saves, start):
    win(player)
    seen = result(player)
    assert {"Mission complete", "0:00.40", "GOLD", "BRONZE"} <= seen.keys()
    assert "1 ATTEMPT" not in seen  # One point makes no plot.
    assert "medal" in player.heard
    (replay,) = replays(saves)
    assert (verify(replay).ok, replay.result.ticks, replay.pilot) == (True, 24, "player")
    app, level = start().app, replay.load_level()
    best = app.features.personal_best(app, level)
    assert (best.time, best.time_medal, best.delta_v_medal) == (0.4, "gold", "bronze")


def test_the_best_run_flies_beside_the_next_and_splits_are_set_against_it(player, saves):
    win(player, pause=7)
    player.tap("R")
    player.tap("RETURN")
    player.wait(6)
    burn(player, 12)
    player.wait(1)
    assert {"Best", "0:00.50", "Split 1", "+0.10"} <= player.look().keys()
    (ghost,) = player.scene._frame.ghosts
    assert ghost.name == "Your fastest"
    assert math.hypot(*ghost.state.velocity) == pytest.approx(1 + 12 / 300, abs=1e-4)
    burn(player, 10)
    player.wait(1)
    seen = result(player)
    assert "New record: fastest by 0.02 s." in seen
    assert "New record: cheapest by 0.003333." in seen


def test_a_quick_save_is_marked_as_practice_and_sets_no_record(player, saves):
    burn(player, 12)
    player.tap("F5")
    player.wait(30)
    player.tap("F9")
    assert player.scene.world.ticks == 12
    player.tap("RETURN")
    player.wait(1)
    burn(player, 11)
    player.wait(1)
    assert "Practice: it sets no record." in result(player)
    (replay,) = replays(saves)
    assert (replay.practice, verify(replay).ok, replay.result.ticks) == (True, True, 24)
    assert player.app.features.personal_best(player.app, replay.load_level()).time is None


@pytest.mark.parametrize(
    ("keys", "shown", "aids"),
    [
        ((), 0, Aids()),
        (("ESCAPE", "ESCAPE"), 0, Aids(pauses=1)),
        (("N", "DELETE", "RETURN"), 0, Aids(pauses=1, planner=True)),
        ((), 1, Aids(hint=1)),
        ((), 2, Aids(hint=2)),
    ],
)
def test_a_replay_records_what_helped_the_pilot(player, saves, keys, shown, aids):
    player.tap(*["I"] * shown)
    player.app.change(slow_warp=False, runner="Kim")
    player.tap("R", "ESCAPE", "ESCAPE")  # Before the timer starts, that is no pause.
    burn(player, 12)
    player.tap(*keys)
    player.wait(1)
    burn(player, 11)
    player.wait(1)
    (replay,) = replays(saves)
    assert (replay.runner, replay.aids) == ("Kim", aids)


def test_a_run_that_an_add_on_steers_is_machine_flown(start, dash, saves):
    class Autopilot(AddOn):
        def steer(self, command):
            return Command(prograde=FULL * (self.flight.world.ticks not in (12, 24)))

    player = start(dash, features=replace(FEATURES, add_ons=(*FEATURES.add_ons, Autopilot)))
    player.tap("RETURN")
    player.wait(25)
    assert "Machine-flown: it sets no record." in result(player)
    assert replays(saves)[0].pilot == "machine"


def test_a_flight_saved_on_quit_is_continued_once_and_still_counts(player, start, saves):
    burn(player, 12)
    player = start()
    assert player.caption == "Continue your flight?"
    player.tap("RETURN")
    player.wait(30)
    assert player.scene.world.ticks == 12
    player.tap("RETURN")
    player.wait(1)
    burn(player, 11)
    player.wait(1)
    (replay,) = replays(saves)
    assert (replay.counts, verify(replay).ok, replay.result.ticks) == (True, True, 24)
    assert start().caption == "Campaign"


def test_a_saved_flight_comes_before_the_first_lesson(start, dash):
    burn(start(dash, first=True), 12)
    assert start(first=True).caption == "Continue your flight?"


def test_a_flight_left_for_the_menu_is_offered_in_its_level(player, start, dash):
    burn(player, 12)
    player.scene.leave()
    player = start(dash)
    assert any("continues your last flight, at 0:00.20" in words for words in player.look())
    player.tap("F9")
    assert player.scene.world.ticks == 12
    assert "Practice" not in player.look()


def test_an_unexpected_error_saves_the_flight_and_writes_a_report(player, start, saves):
    player.hold("W")
    states, frames = [], iter([[]] * 600)

    def breaking(world, command, ticks):
        states.append(checkpoint_of(world))
        step(world, command, ticks)
        if world.ticks == 4:
            raise ZeroDivisionError("half way through a tick")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flight_scene, "step", breaking)
        patch.setattr(pygame.event, "get", lambda: next(frames))
        with pytest.raises(UserError, match="The report is in") as closed, reporting_errors():
            player.app.run()
    (report,) = saves.glob("reports/*.txt")
    assert str(report) in str(closed.value)
    assert "ZeroDivisionError: half way through a tick" in report.read_text(encoding="utf-8")
    player = start()
    player.tap("RETURN")
    assert checkpoint_of(player.scene.world) == states[3]


def test_an_author_proves_a_level_by_playing_it_and_show_me_plays_that(player, dash):
    player.tap("V")
    assert "no proof" in player.notices
    win(player)
    result(player)
    player.click("Keep as the level's proof")
    assert proof_of(load_level(dash)).result.ticks == 24
    player.tap("R", "V")
    assert player.caption == "Dash · Replay"
    player.wait(30)
    assert player.scene.showing.playback.readout.outcome == "won"
    player.tap("G")
    burn(player, 2)
    assert [ghost.name for ghost in player.scene._frame.ghosts] == [
        "Your fastest"
    ]  # It is the proof.


def test_the_viewer_pauses_steps_speeds_up_and_scrubs(start, dash, tmp_path):
    write_replay(file := tmp_path / "a.replay", record(load_level(dash), [(Command(), 96), *PROOF]))
    player = start()
    player.send(pygame.DROPFILE, file=str(file))
    playback = player.scene.showing.playback
    player.wait(1, dt=0.095)
    player.tap("UP")
    player.wait(1, dt=0.1 / (1 + 1e-9))
    assert playback.tick == 18
    player.tap("SPACE", "RIGHT", "RIGHT", "LEFT")
    player.wait(9)
    assert playback.tick == 19
    seen = player.look()
    assert {"paused", "0:00.32 / 0:02.00"} <= seen.keys()
    start_of_track = (seen["W"].centerx, seen["paused"].centery + 35)
    at = [part * player.app.theme.scale for part in start_of_track]
    player.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    assert playback.tick < 5
    player.send(pygame.MOUSEMOTION, pos=(9999, 0), rel=(9, 0), buttons=(1, 0, 0))
    assert (playback.tick, playback.readout.outcome) == (120, "won")
    assert player.scene.showing.view.camera.automatic


def test_the_replays_tab_lists_watches_and_exports_runs(player, dash, saves, tmp_path):
    win(player)
    player.scene.leave()
    write_replay(theirs := tmp_path / "theirs.replay", record(load_level(dash), PROOF, "player"))
    for _ in range(2):
        player.send(pygame.DROPFILE, file=str(theirs))
        player.tap("ESCAPE")
    player.click("Replays")
    assert {"2 RUNS", "open, fastest, cheapest", "guest"} <= player.look().keys()
    player.click("Export")
    splits = f"dash-{level_hash(load_level(dash).document)[:6]}.lss"
    assert {path.name for path in saves.glob("exports/*")} == {"history.csv", splits}
    player.click("Watch")
    assert isinstance(player.scene, Viewer)


def test_a_dropped_file_that_is_no_replay_says_why(player, tmp_path):
    (file := tmp_path / "cut.replay").write_text('{"kind": "replay", "for')
    player.send(pygame.DROPFILE, file=str(file))
    assert "cut.replay: The replay is truncated" in player.notices


@pytest.fixture
def pack(dash, monkeypatch):
    (second := dash.with_name("again.json")).write_text(json.dumps(DASH | {"time_limit": 99}))
    entries = (catalogue.Entry(dash), catalogue.Entry(second))
    monkeypatch.setattr(catalogue, "packs", lambda: [catalogue.Pack("pair", "Pair", entries)])


@pytest.fixture
def livesplit(monkeypatch):
    """Gives the lines that a server on this machine heard, but for the running clock."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(10)
        monkeypatch.setenv("TWOBURN_LIVESPLIT", f"127.0.0.1:{server.getsockname()[1]}")

        def heard(app):
            app.keeper.close()
            with server.accept()[0] as link, link.makefile("rb") as stream:
                lines = stream.read().decode().split("\r\n")
            pairs = itertools.pairwise(lines)
            return [one for one, next_ in pairs if "." not in one or next_ == "split"]

        yield heard


START = ["reset", "starttimer", "pausegametime", "setgametime 0"]


def test_livesplit_hears_of_each_start_and_split_only_when_it_is_on(player, livesplit):
    win(player)
    assert player.app.keeper.livesplit is None
    player.app.change(livesplit=True)
    player.tap("R")
    burn(player, 3)
    player.tap("R")
    win(player)
    splits = ["setgametime 0.200", "split", "setgametime 0.400", "split"]
    assert livesplit(player.app) == [*START, "reset", *START, *splits]


def test_only_the_chosen_level_drives_livesplit(player, start, hop, livesplit):
    player.app.change(livesplit=True)
    burn(player, 3)
    assert livesplit(player.app) == START
    player = start(hop)
    burn(player, 3)
    assert ("stays with Dash" in player.notices, player.app.keeper.livesplit) == (True, None)
    player.tap("ESCAPE")
    player.click("Time this in LiveSplit")
    player.tap("R")
    burn(player, 3)
    player.tap("R")  # The reset goes at once, and not with the next move.
    assert livesplit(player.app) == [*START, "reset"]


def test_a_damaged_choice_of_splits_is_named_and_drives_nothing(start, hop, livesplit, saves):
    player = start()
    (saves / "livesplit.json").write_text('{"kind": "splits", "format": 1, "hash": null}')
    player.app.change(livesplit=True)
    player = start(hop)
    burn(player, 3)
    assert "livesplit.json" in player.notices and "damaged at hash" in player.notices
    assert player.app.keeper.livesplit is None
    player.tap("ESCAPE")
    player.click("Time this in LiveSplit")
    player.tap("R")
    burn(player, 3)
    assert livesplit(player.app)[: len(START)] == START


def test_a_courier_run_left_for_the_menu_is_offered_there(start):
    player = start()
    player.click("Courier")
    player.tap("RETURN")
    burn(player, 9)
    title = player.scene.level.title
    player.tap("ESCAPE")
    player.click("Missions")
    player.click("Continue, at 0 points")
    assert (player.scene.level.title, player.scene.world.ticks) == (title, 9)
    assert "Practice" not in player.look()


def test_a_marathon_keeps_one_timer_through_retries_and_a_quit(pack, start, livesplit, saves):
    player = start()
    player.app.change(ease_engine=False)
    player.tap("M", "RETURN")
    burn(player, 5)
    player.tap("R")  # In the first level, this starts the timer again.
    win(player)
    for _ in range(2):  # Quitting before the next level has begun loses nothing.
        player = start()
        player.tap("RETURN")
    assert player.scene.label == "Marathon 2 of 2"
    burn(player, 6)
    player.tap("R")
    burn(player, 12)
    player = start()
    player.app.change(livesplit=True)
    player.tap("RETURN", "RETURN")
    player.wait(1)
    burn(player, 11)
    player.wait(1)
    assert {"Marathon complete", "0:00.90", "New marathon record."} <= result(player).keys()
    levels = [entry.level for entry in catalogue.packs()[0].entries]
    assert player.app.keeper.records.marathons(levels).fastest.result.splits == (24, 54)
    splits = ["setgametime 0.400", "split", "setgametime 0.900", "split"]
    assert livesplit(player.app) == [*START, *splits]
    (file,) = saves.glob("marathons/*.marathon")
    table = verify_marathon(read_marathon(file)).levels
    assert [(row.attempts, row.split) for row in table] == [(1, 24), (2, 54)]
    player = start()
    assert player.caption == "Campaign"
    player.send(pygame.DROPFILE, file=str(file))
    player.click("0:00.90")
    assert player.caption == "Dash · Replay"


def test_a_players_pack_has_a_marathon_of_the_levels_that_load(start, saves):
    (folder := saves / "levels" / "mine").mkdir(parents=True)
    files = {"a.json": DASH, "broken.json": {}, "b.json": DASH | {"time_limit": 99}}
    for name, document in (
        files | {"pack.json": {"format": 1, "title": "Mine", "levels": [*files]}}
    ).items():
        (folder / name).write_text(json.dumps(document))
    player = start()
    player.click("My levels")
    player.tap("M")
    player.click("2 levels")
    assert player.scene.label == "Marathon 1 of 2"


def test_a_marathon_goes_on_by_itself_and_practice_spoils_its_record(pack, start):
    player = start()
    player.app.change(ease_engine=False)
    player.tap("M", "DOWN", "RETURN", "F5", "F9")
    win(player)
    player.wait(50)
    win(player)
    assert {"0:00.80", "Practice or the autopilot was used: no record."} <= result(player).keys()
    player.tap("R")
    player.wait(1)
    assert player.scene.label == "Marathon 1 of 2"


def test_a_dropped_level_brings_its_proof(start, dash, saves):
    write_replay(dash.with_suffix(".replay"), record(load_level(dash), PROOF))
    player = start()
    player.send(pygame.DROPFILE, file=str(dash))
    player.tap("V")
    assert player.caption == "Dash · Replay"


def test_two_copies_of_the_game_keep_each_others_settings(start):
    app = start().app
    settings.save(settings.Settings(livesplit=True))
    app.change(frame_cap=30)
    stored = start().app.settings
    assert (stored.livesplit, stored.frame_cap) == (True, 30)


def test_a_real_replay_plays_behind_the_menu_unless_motion_is_reduced(pack, start, dash):
    write_replay(dash.with_suffix(".replay"), record(load_level(dash), PROOF))
    player = start()
    player.wait(30)
    player.look()
    assert player.scene.behind.showing.playback.readout.outcome == "won"
    player.app.change(reduced_motion=True)
    player.wait(1)
    assert player.scene.behind.showing is None
