"""What runs add to a list of levels: the player's standing, and things to do with a level."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import TYPE_CHECKING

from game.app.feature import LevelAction
from game.app.personal_best import PersonalBest
from game.app.runs.marathon import marathon_flight
from game.app.runs.picker import Item, Picker
from game.app.runs.viewer import watch
from game.level import Level, catalogue
from game.render.ui.figures import timer_text
from game.runs.marathons.course import MarathonCourse, campaign, course_of
from game.runs.medals import best_medals, proof_of

if TYPE_CHECKING:
    from game.app.shell import App


def personal_best_of(app: App, level: Level) -> PersonalBest:
    history = app.keeper.records.book(level).history
    notes = [f"{history.attempts} attempt{'s' * (history.attempts != 1)}"] * bool(history.attempts)
    if not history.front:
        return PersonalBest(note="".join(notes))
    if len(history.best_segments) > 1 and history.sum_of_best:
        notes.append(f"sum of best splits {timer_text(history.sum_of_best)}")
    if (pure := history.of("pure").fastest) and pure is not history.fastest:
        notes.append(f"pure {timer_text(pure.result.ticks)}")
    seconds, delta_v = history.front[0].result.seconds, history.front[-1].result.delta_v
    return PersonalBest(seconds, delta_v, *best_medals(level, history), "  ·  ".join(notes))


def _won(app: App, level: Level) -> bool:
    return bool(app.keeper.records.book(level).history.wins)


def _watch(app: App, level: Level) -> None:
    book = app.keeper.records.book(level)
    fastest = book.history.fastest
    if replay := book.replay_of(fastest) if fastest else proof_of(level):
        watch(app, replay, level)


def _run_marathon(app: App, level: Level) -> None:
    """Offer the level's pack and, in the campaign, the whole of that."""

    def start(course: MarathonCourse) -> None:
        app.pop(fade=False)
        app.push_when_ready(partial(marathon_flight, app, course))

    def item(course: MarathonCourse) -> Item:
        history = app.keeper.records.marathons(course.levels)
        best, pure = history.fastest, history.of("pure").fastest
        figure = timer_text(best.result.ticks) if best else f"{len(course.files)} levels"
        if pure and pure is not best:
            figure += f"  ·  pure {timer_text(pure.result.ticks)}"
        return Item(course.title, figure, partial(start, course))

    pack, whole = course_of(level), campaign()
    courses = [pack, whole if level.path in whole.files else None]
    items = [item(course) for course in courses if course]
    if items:
        app.push(Picker(app, "Marathon", lambda: items, "Every level in turn, on one timer."))
    else:
        app.notify("A marathon needs two levels that load and have objectives")


@lru_cache(maxsize=8)
def _in_a_pack(level: Level) -> bool:
    """The menu asks in every frame."""
    pack = level.path and catalogue.pack_of(level.path)
    return bool(pack and len(pack.entries) > 1)


LEVEL_ACTIONS = (
    LevelAction("show_me", "Watch best run", _watch, _won),
    LevelAction("show_me", "Show me", _watch, lambda a, x: not _won(a, x) and proof_of(x)),
    LevelAction("marathon", "Marathon", _run_marathon, lambda _, level: _in_a_pack(level)),
)
