import json

import pytest

from game.level import level_from_document, load_level
from game.modes.firsts import Voyage
from game.modes.logbook import Logbook
from game.sim.mission.state import Event
from game.sim.readout import read


def readout_in(around, **orbit):
    document = load_level("free-earth-moon").document
    ship = document["ship"] | {"orbit": {"around": around, **orbit}}
    return read(level_from_document(document | {"ship": ship}).world())


def events(*kinds):
    return [Event(kind, 0.0, "Moon") for kind in kinds]


@pytest.fixture
def voyage():
    return Voyage(load_level("free-earth-moon").world())


def test_home_cannot_be_flown_by_and_a_gas_giant_cannot_be_landed_on(voyage):
    assert voyage.possible == {
        "Earth": ("orbit", "landing"),
        "Moon": ("flyby", "orbit", "landing", "return"),
    }
    assert "landing" not in Voyage(load_level("free-jupiter").world()).possible["Jupiter"]
    assert Voyage(load_level("earth-moon").world()).possible["Earth"] == ("orbit",)


def test_the_orbit_that_the_ship_starts_in_is_no_feat(voyage):
    assert voyage.feats([], readout_in("Earth", altitude="400 km")) == []


def test_a_pass_is_a_flyby_and_only_a_low_orbit_at_home_is_a_return(voyage):
    story = events("enter", "leave")
    falling = readout_in("Earth", periapsis="7000 km", apoapsis="300000 km")
    assert voyage.feats(story, falling) == [("Moon", "flyby"), ("Earth", "orbit")]
    assert ("Moon", "return") in voyage.feats(story, readout_in("Earth", altitude="900 km"))


def test_a_stay_is_no_flyby_and_an_orbit_must_clear_the_ground(voyage):
    doomed = readout_in("Moon", periapsis="1500 km", apoapsis="5000 km", true_anomaly=180)
    assert voyage.feats(events("enter"), doomed) == []
    assert voyage.feats(events("enter"), readout_in("Moon", altitude=1e5)) == [("Moon", "orbit")]
    assert voyage.feats(events("enter", "land", "leave"), doomed) == [("Moon", "landing")]


def test_a_first_is_kept_as_it_was_and_two_games_lose_nothing(tmp_path):
    one, other = Logbook(pytest.fail, tmp_path), Logbook(pytest.fail, tmp_path)
    assert one.note("Sol", "Mars", "orbit", 10.0, 20.0)
    assert not one.note("Sol", "Mars", "orbit", 1.0, 2.0)
    assert other.note("Sol", "Venus", "flyby", 3.0, 4.0)
    later = Logbook(pytest.fail, tmp_path)
    assert later.entry("Sol", "Mars", "orbit").time == 10 and later.entry("Sol", "Venus", "flyby")
    assert json.loads((tmp_path / "logbook.json").read_text())["format"] == 1


@pytest.mark.parametrize(
    ("text", "said", "files"),
    [('{"kind": "logbook", "format": 1, "entr', "truncated", 2),
     ('{"kind": "logbook", "format": 2}', "newer format", 1)],
)  # fmt: skip
def test_a_logbook_that_cannot_be_read_is_never_lost(tmp_path, text, said, files):
    (tmp_path / "logbook.json").write_text(text)
    complaints = []
    assert Logbook(complaints.append, tmp_path).note("Sol", "Mars", "orbit", 1.0, 2.0)
    kept = [path.read_text() for path in tmp_path.glob("logbook*")]
    assert text in kept and len(kept) == files and said in complaints[-1]
