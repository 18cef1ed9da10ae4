"""Opens the window and runs the game until the player leaves."""

import sys
from functools import partial

from game.app import settings
from game.app.feature import Feature
from game.app.features import FEATURES
from game.app.flight.scene import Flight
from game.app.platform.allocator import return_large_blocks
from game.app.platform.crash import reporting_errors
from game.app.platform.kernels import LESSON, skip_blas
from game.app.platform.window import Window
from game.app.runs.attract import Attract
from game.app.runs.opening import level_of, offer_to_continue
from game.app.runs.viewer import watch
from game.app.scenes.campaign import CampaignTab
from game.app.scenes.menu import Menu
from game.app.shell import App
from game.files import paths, storage
from game.level import Level
from game.runs.replay import Replay


def launch(opening: Level | Replay | None = None) -> None:
    tune_interpreter()
    storage.clear_drafts(paths.saves(), below=True)
    with reporting_errors():
        open_game(opening).run()


def tune_interpreter() -> None:
    """For a process that is the game's alone."""
    skip_blas()
    return_large_blocks()
    # Each blit lets go of the interpreter, and would wait 5 ms for it while kernels are loading.
    sys.setswitchinterval(0.0005)


def open_game(opening: Level | Replay | None = None, features: Feature = FEATURES) -> App:
    """The game at its menu; or in a level or a replay; or, on the first launch, in a lesson."""
    first_launch = settings.is_first_launch()
    app = App(Window(), features)
    app.kernels()
    menu = Menu(app, [*features.tabs.values()], Attract(app))
    app.push(menu)
    if isinstance(opening, Replay):
        watch(app, opening, level_of(opening))
    elif level := opening:
        campaign = menu.show(CampaignTab)
        files = [card.entry.path for card in campaign.cards]
        if level.path in files:
            campaign.fly(files.index(level.path))
        else:
            app.push_when_ready(partial(Flight, app, level))
    elif first_launch and not app.keeper.saves.newest("quit"):
        app.change()  # Once the settings are stored, no launch is the first.
        menu.show(CampaignTab).fly(0, LESSON)
    else:
        offer_to_continue(app)
    return app
