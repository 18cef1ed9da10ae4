"""The tabs of bundled levels: the campaign's packs, and the systems for free flight."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

from game.app.progress import medal_counts, shortfall
from game.app.scenes.cards import Card
from game.app.scenes.level_list import LevelList
from game.level import catalogue

if TYPE_CHECKING:
    from game.app.shell import App


class CampaignTab(LevelList):
    """A pack whose manifest `requires` medals stays locked until the player holds them."""

    title = "Campaign"
    in_order = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        number = itertools.count(1)
        self._packs = [
            (pack, [Card(entry, f"Mission {next(number)}") for entry in pack.entries])
            for pack in catalogue.packs()
        ]
        self.stock([(pack.title, cards) for pack, cards in self._packs])
        self._set_locks()

    def enter(self) -> None:
        super().enter()
        self._set_locks()

    def update(self, dt: float) -> None:
        super().update(dt)
        self._set_locks()

    def _set_locks(self) -> None:
        counts = medal_counts(card.standing for card in self.cards if card.standing)
        for pack, cards in self._packs:
            missing = shortfall(pack.requires, counts)
            lock = missing and f"Opens with {missing}"
            self.shelf_notes[pack.title] = lock or pack.description
            for card in cards:
                card.lock = lock


class FreeFlightTab(LevelList):
    title = "Free flight"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.stock(
            [("Star systems", [Card(entry, "Free flight") for entry in catalogue.free_flights()])]
        )
