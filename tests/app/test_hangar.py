"""What medals open: a locked pack, and the colours of the ship."""

from dataclasses import replace

import pytest

from game.app import settings
from game.app.features import FEATURES
from game.app.flight.scene import Flight
from game.app.hangar.scene import PRICES
from game.app.personal_best import PersonalBest
from game.app.progress import medal_counts, shortfall
from game.level import catalogue
from game.level.packs.reading import read_folder
from game.render.ui import theme
from tests.level.packs.making import files, manifest, write_folder

RELEASED = ("flight-school", "earth-and-moon", "sol", "far-stars", "arcade")


def holding(medal, missions):
    """The game of a player with two of a medal in each of the campaign's first missions."""
    won = [entry.path for pack in catalogue.packs() for entry in pack.entries][:missions]
    best = PersonalBest(10.0, 100.0, medal, medal)
    return replace(
        FEATURES, personal_best=lambda _, level: best if level.path in won else PersonalBest()
    )


def test_a_better_medal_counts_as_each_lesser_one():
    bests = [PersonalBest(1, 1, "author", "silver"), PersonalBest(1, 1, "bronze"), PersonalBest()]
    counts = medal_counts(bests)
    assert counts == {"author": 1, "gold": 1, "silver": 2, "bronze": 3}
    assert shortfall({"silver": 2}, counts) == ""
    wanted = {"bronze": 5, "gold": 2}
    assert shortfall(wanted, counts) == "1 more gold medal and 2 more bronze medals"


def test_no_released_pack_is_locked_and_the_open_packs_can_pay_for_everything():
    packs = catalogue.packs()
    assert [pack.name for pack in packs if pack.name in RELEASED and pack.requires] == []
    on_offer = 2 * sum(len(pack.entries) for pack in packs if not pack.requires)
    prices = [*(pack.requires for pack in packs), *PRICES.values()]
    assert max(count for price in prices for count in price.values()) <= on_offer
    assert set(PRICES) == {"", *theme.PAINTS}


@pytest.mark.parametrize(("missions", "opens"), [(5, False), (6, True)])
def test_twelve_gold_medals_open_the_last_pack(start, missions, opens):
    player = start(features=holding("gold", missions))
    tab = player.scene.tab
    while any(card.standing is None for card in tab.cards):
        tab.update(0)
    player.tap("LEFT")
    assert ("Opens with 2 more gold medals" in player.look()) != opens
    player.tap("RETURN")
    assert isinstance(player.scene, Flight) == opens


def test_an_open_colour_is_worn_and_kept_and_a_locked_one_names_its_price(start):
    player = start(features=holding("bronze", 3))
    player.tap("C", "RIGHT", "RIGHT")
    assert "Lagoon opens with 12 more silver medals" in player.look()
    player.tap("DOWN", "RIGHT", "ESCAPE")
    player.wait(2, dt=1)
    kept, palette = settings.load()[0], player.app.theme.palette
    assert (kept.ship_colour, kept.trail_colour) == ("copper", "copper")
    assert palette.hull == palette.trail == theme.PAINTS["copper"]


@pytest.mark.parametrize(
    ("requires", "words"), [({"glod": 3}, '"gold"'), ({"gold": -1}, "0"), (12, "object")]
)
def test_a_mistake_in_requires_is_explained(tmp_path, requires, words):
    listing = manifest("levels/far.json", requires=requires)
    write_folder(tmp_path / "trips", {**files(), "pack.json": listing})
    (problem,) = read_folder(tmp_path / "trips").problems
    assert words in problem.message
