"""What a feature adds to the game. Its own folder declares it, and features.py lists it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.app.input.actions import Action
from game.app.personal_best import PersonalBest
from game.app.scene import Tab
from game.level import Level

if TYPE_CHECKING:
    from game.app.shell import App


@dataclass(frozen=True, slots=True)
class LevelAction:
    """Something to do with the chosen level other than fly it, listed at the foot of the menu."""

    action: str
    meaning: str
    run: Callable[[App, Level], None]
    applies: Callable[[App, Level], object] = lambda app, level: True


@dataclass(frozen=True, slots=True)
class Opener:
    """Opens a file or folder dropped on the window. The first that `accepts` it has it."""

    open: Callable[[App, Path], None]
    accepts: Callable[[Path], bool] | None = None  # None takes what no other accepts.


def no_personal_best(app: App, level: Level) -> PersonalBest:
    return PersonalBest()


@dataclass(frozen=True, slots=True)
class Feature:
    # Pages of the menu, by their place in its row: lower numbers stand further left.
    tabs: Mapping[int, type[Tab]] = field(default_factory=dict)
    # Subclasses of flight's AddOn, which this module cannot name: flights are built on top of it.
    add_ons: tuple[type[Any], ...] = ()
    level_actions: tuple[LevelAction, ...] = ()
    openers: tuple[Opener, ...] = ()
    # Its own keys. They show in the help and can be moved in the settings.
    actions: tuple[Action, ...] = ()
    # What an action does on any screen that has no use of its own for it.
    shortcuts: Mapping[str, Callable[[App], None]] = field(default_factory=dict)
    personal_best: Callable[[App, Level], PersonalBest] = no_personal_best

    def open_file(self, app: App, path: Path) -> None:
        for opener in sorted(self.openers, key=lambda opener: opener.accepts is None):
            if opener.accepts is None or opener.accepts(path):
                opener.open(app, path)
                break


def combined(*features: Feature) -> Feature:
    """All of them as one. Add-ons run in the order given."""
    tabs = {place: tab for feature in features for place, tab in feature.tabs.items()}
    if len(tabs) < sum(len(feature.tabs) for feature in features):
        raise ValueError("two tabs ask for the same place in the menu")
    keepers = (f.personal_best for f in features if f.personal_best is not no_personal_best)
    return Feature(
        tabs=dict(sorted(tabs.items())),
        add_ons=sum((feature.add_ons for feature in features), ()),
        level_actions=sum((feature.level_actions for feature in features), ()),
        openers=sum((feature.openers for feature in features), ()),
        actions=sum((feature.actions for feature in features), ()),
        shortcuts={name: run for feature in features for name, run in feature.shortcuts.items()},
        personal_best=next(keepers, no_personal_best),
    )
