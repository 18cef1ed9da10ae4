"""Opens the window and runs the game until the player leaves."""

import sys
from functools import partial

from game.app import settings
from game.app.features import Features
from game.app.scenes.campaign import CampaignTab
from game.app.scenes.flight import Flight
from game.app.scenes.menu import Menu
from game.app.shell import App
from game.app.window import Window
from game.level import Level


def launch(level: Level | None = None) -> None:
    # Where scipy is installed, numba spends 0.3 s importing it for a BLAS that no kernel uses.
    sys.modules.setdefault("scipy.linalg.cython_blas", None)  # type: ignore[arg-type]
    open_game(level).run()


def open_game(level: Level | None = None, features: Features | None = None) -> App:
    """The game at its menu; or in `level`; or, on the very first launch, in the first lesson."""
    first_launch = settings.is_first_launch()
    app = App(Window(), features or Features())
    app.kernels()
    menu = Menu(app, app.features.tabs)
    app.push(menu)
    if level:
        campaign = menu.show(CampaignTab)
        files = [card.entry.path for card in campaign.cards]
        if level.path in files:
            campaign.fly(files.index(level.path))
        else:
            app.push_when_ready(partial(Flight, app, level))
    elif first_launch:
        app.change()  # Once the settings are stored, no launch is the first.
        menu.show(CampaignTab).fly(0)
    return app
