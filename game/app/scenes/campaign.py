"""The tabs of bundled levels: the campaign's packs, and the systems for free flight."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

from game.app.scenes.cards import Card
from game.app.scenes.level_list import LevelList
from game.level import catalogue

if TYPE_CHECKING:
    from game.app.shell import App


class CampaignTab(LevelList):
    title = "Campaign"
    in_order = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        number = itertools.count(1)
        self.stock(
            [
                (pack.title, [Card(entry, f"Mission {next(number)}") for entry in pack.entries])
                for pack in catalogue.packs()
            ]
        )


class FreeFlightTab(LevelList):
    title = "Free flight"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.stock(
            [("Star systems", [Card(entry, "Free flight") for entry in catalogue.free_flights()])]
        )
