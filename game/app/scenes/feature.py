"""The lists of bundled levels, the settings and the help."""

from game.app.feature import Feature
from game.app.scenes.campaign import CampaignTab, FreeFlightTab
from game.app.scenes.help import Help
from game.app.scenes.settings import SettingsTab

MENUS = Feature(
    tabs={10: CampaignTab, 40: FreeFlightTab, 90: SettingsTab},
    shortcuts={"help": lambda app: app.push(Help(app))},
)
