"""Ways in from outside: a flight saved on quit, and a replay that is dropped on the window."""

from __future__ import annotations

import contextlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.choices import Choice
from game.app.flight.scene import Flight
from game.app.runs.marathon import marathon_flight
from game.app.runs.picker import Item, Picker
from game.app.runs.recording import recording_of
from game.app.runs.viewer import Viewer, watch
from game.app.scenes.pause import Pause
from game.level import Level, check_level
from game.level.files import bundled
from game.render.ui.figures import timer_text
from game.runs.identity import level_hash
from game.runs.marathons.course import campaign, course_hashed, course_of
from game.runs.marathons.file import read_marathon
from game.runs.replay import Replay, read_replay
from game.runs.saves import Kept
from game.runs.stored import Refused

if TYPE_CHECKING:
    from game.app.shell import App


def level_of(replay: Replay, source: str | None = None) -> Level:
    """The level's own file, with its proof and medals, while that flies as the replay's does."""
    file = source or bundled().get(replay.name)
    level = check_level(file).level if file else None
    same = level and level_hash(level.document) == level_hash(replay.level)
    return level if level and same else replay.load_level()


def open_replay(app: App, path: Path) -> None:
    """Play it, and keep a sound one under Replays as a guest, which sets no record."""
    try:
        replay = read_replay(path)
        level = level_of(replay)
    except Refused as refusal:
        app.notify(f"{path.name}: {refusal.reason}", warning=True)
        return
    app.scene.interrupt()
    app.push_when_ready(partial(_guest_viewer, app, replay, level))


def open_marathon(app: App, path: Path) -> None:
    """Offer its levels' winning runs, to watch."""
    try:
        marathon = read_marathon(path)
        rows = marathon.table()
    except Refused as refusal:
        app.notify(f"{path.name}: {refusal.reason}", warning=True)
        return
    wins = (run for run in marathon.attempts if run.result.outcome == "won")
    items = [
        Item(row.title, timer_text(row.split), partial(_watch, app, run))
        for row, run in zip(rows, wins, strict=True)
    ]
    app.scene.interrupt()
    app.push(Picker(app, marathon.title, lambda: items, "Each level's win, and its split."))


def _watch(app: App, replay: Replay) -> None:
    watch(app, replay, level_of(replay))


def _guest_viewer(app: App, replay: Replay, level: Level) -> Viewer:
    book = app.keeper.records.book(level)
    own = any((run.date, run.result) == (replay.date, replay.result) for run in book.history.runs)
    if not own:
        with contextlib.suppress(Refused):  # The viewer gives the reason.
            book.add(replay, guest=True)
    return Viewer(app, replay, level)


def offer_to_continue(app: App) -> None:
    """Ask once about a flight that was under way when the game closed."""
    if (kept := app.keeper.saves.newest("quit")) is None:
        return
    run = kept.save.run

    def answer(now: bool) -> None:
        app.pop()
        level = level_of(run, kept.save.source)
        if now:
            app.push_when_ready(partial(continued, app, level, kept))
        elif app.keeper.saves.keep(kept.save, level, "left", instead_of=kept):
            app.notify(f"It waits for you in {level.title}")

    before = run.marathon.before if run.marathon else 0
    where = f"{run.title[:24]}, at {timer_text(before + run.result.ticks)}"
    choices = [
        Choice(f"Marathon: {where}" if run.marathon else where, partial(answer, True)),
        Choice("Not now", partial(answer, False), "back"),
    ]
    app.push(Pause(app, "Continue your flight?", choices))


def continued(app: App, level: Level, kept: Kept) -> Flight:
    """A saved flight, in its marathon if it was in one."""
    leg = kept.save.run.marathon
    course = course_hashed(leg.hash, [course_of(level), campaign()]) if leg else None
    flight = marathon_flight(app, course, leg) if course else Flight(app, level)
    recording_of(flight).resume(kept)
    return flight
