"""The features that the game is put together from. A new one is one more line here."""

from game.app.boards.feature import BOARDS
from game.app.computer.feature import COMPUTER
from game.app.editor.feature import EDITOR
from game.app.feature import combined
from game.app.flight.feature import FLIGHT
from game.app.ground.feature import GROUND
from game.app.hangar.feature import HANGAR
from game.app.logbook.feature import LOGBOOK
from game.app.modes.feature import MODES
from game.app.race.feature import RACE
from game.app.runs.feature import RUNS
from game.app.sandbox.feature import SANDBOX
from game.app.scenes.feature import MENUS

FEATURES = combined(
    MENUS,
    RUNS,
    RACE,
    BOARDS,
    MODES,
    LOGBOOK,
    GROUND,
    COMPUTER,
    FLIGHT,
    EDITOR,
    SANDBOX,
    HANGAR,
)
