"""Opens the window and runs the game until the player leaves."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from game.app.features import Features
from game.app.scenes.menu import Menu
from game.app.shell import App
from game.app.window import Window


def launch() -> None:
    app = App(Window(), Features())
    app.push(Menu(app, app.features.tabs))
    app.run()
