"""What the sandbox adds to the game."""

from game.app.feature import Feature, Opener
from game.app.sandbox.tab import SandboxTab, open_scenario
from game.sandbox.catalogue import holds_scenario

SANDBOX = Feature(tabs={70: SandboxTab}, openers=(Opener(open_scenario, holds_scenario),))
