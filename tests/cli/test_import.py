import json

import pytest

from game import units
from game.level import Burn, load_level
from game.orbit import sol
from game.pilot.plan import fly_plan
from game.sim import Kepler
from tests.support import run, run_json, shared

ARCHIVE = "reference/exoplanets/PS_2021.04.17_12.51.40.csv"
TABLE = """# An invented table.
# COLUMN hostname: Host Name
pl_name,hostname,default_flag,pl_orbper,pl_orbsmax,pl_bmasse,pl_orbeccen,pl_orbincl,st_mass
Ré b,Ré,0,11.5,,4.25,0.05,88.1,0.5
Ré b,Ré,1,10.25,,,0.02,89.7,1.05
Ré c,Ré,1,,1.125,9.5,,,1.05
Ré d,Ré,1,,,2.5,,,1.05
"""
XML = """<?xml version="1.0" encoding="UTF-16"?>
<system><name>Ré</name><star><mass>1.05</mass>
<planet><name>Ré b</name><period>10.25</period><mass upperlimit="3"/><radius>1</radius></planet>
<planet><name>Ré x</name><period>3</period><list>Retracted planet candidate</list></planet>
</star></system>"""


@pytest.fixture
def imported(tmp_path):
    def imported(data, *options):
        source, output = tmp_path / "table", tmp_path / "level.json"
        source.write_bytes(data if isinstance(data, bytes) else data.encode())
        return run("import", source, "-o", output, *options), output

    return imported


def periods(path):
    bodies = run_json("check", path)["bodies"]
    return {body["name"]: body["period"] / sol.DAY for body in bodies if body["period"]}


def test_the_default_row_is_used_and_every_estimate_is_told(imported):
    result, output = imported(TABLE)
    year = 365.257 * (1.125**3 / 1.05) ** 0.5
    assert periods(output) == pytest.approx({"Ré b": 10.25, "Ré c": year}, rel=1e-4)
    for told in (
        "Ré b: mass taken from other rows",
        "Ré c: radius estimated",
        "Ré c: no eccentricity",
        "Ré d has neither a period nor a distance",
    ):
        assert told in result.stdout
        assert told in load_level(output).source


def test_an_inclination_to_the_sky_is_not_taken_for_a_tilt(imported):
    world = load_level(imported(TABLE)[1]).world()
    assert [kepler.elements.inclination for _, kepler in world.each(Kepler)] == [0, 0]


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", ";").replace(".", ",").encode("cp1252"),
        ("Planets\n\n" + TABLE.replace("hostname,", " PL_HOSTNAME ,") + ",,,\n").encode(),
        TABLE.replace(",,", ",NaN,").encode(),
    ],
    ids=["windows", "unicode text", "european", "titled", "nan"],
)
def test_a_table_reads_the_same_however_it_was_saved(imported, saved):
    clean = imported(TABLE)[1].read_text(encoding="utf-8")
    result, output = imported(saved)
    assert (result.exit_code, output.read_text(encoding="utf-8")) == (0, clean)


def test_a_catalogue_file_skips_limits_and_retracted_planets(imported):
    result, output = imported(XML.encode("utf-16"))
    assert periods(output) == pytest.approx({"Ré b": 10.25})
    assert "Ré b: mass estimated from its radius" in result.stdout
    assert "Ré x is listed as retracted" in result.stdout


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (TABLE + "Z b,Z,1,5,,,,,1\n", [], 'Choose one with --star: "Ré", "Z"'),
        (TABLE, ["--star", "Rée"], 'Did you mean "Ré"?'),
        (TABLE.replace("10.25", "soon"), [], ':5:1: error: In column "pl_orbper"'),
        (TABLE.replace("10.25", '"1,025"'), [], "ambiguous"),
        (TABLE.replace("10.25", "10,25"), [], "has 10 cells"),
        (TABLE.replace("0.02", "1.2"), [], "eccentricity"),
        (TABLE[:-9], [], "cells"),
        (",,pl_name,hostname\nb,Ré\n", [], "has 2 cells"),
        ("name,mass\nx,1\n", [], '"hostname"'),
        (XML[:-12], [], "not well-formed"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><system>&b;</system>', [], "entities"),
        ("<system><star/></system>", [], "no planets"),
    ],
    ids=lambda value: str(value)[-15:],
)
def test_a_table_that_cannot_be_read_says_why_and_writes_nothing(imported, data, options, words):
    result, output = imported(data, *options)
    assert (result.exit_code, output.exists()) == (1, False)
    assert words in result.stderr


def test_import_never_overwrites_its_table(tmp_path):
    table = tmp_path / "table.csv"
    table.write_bytes(TABLE.encode())
    assert (run("import", table, "-o", table).exit_code, table.read_bytes()) == (2, TABLE.encode())


def test_a_real_circumbinary_planet_circles_both_stars(imported):
    _, output = imported(shared("reference/exoplanets/Kepler-16.xml").read_bytes())
    planet = run_json("check", output)["bodies"][-1]
    assert planet["around"] == "Kepler-16 A+Kepler-16 B"
    assert planet["period"] / sol.DAY == pytest.approx(228.776)


def winning_burn(level):
    """The first single burn near the window that wins, from a coarse grid."""
    ship = level.document["ship"]
    fuel, push = units.parse(ship["delta_v"], "speed"), level.world().mission.acceleration
    window = units.parse(level.document["objectives"][0]["window_after"], "time")
    for step in sorted(range(-60, 20), key=abs):
        for sign in (1, -1):
            delta_v = fuel / 1.75 * (1 + step / 500)
            world = level.world()
            burn = Burn(window - delta_v / push / 2, sign * delta_v)
            until = window + 15 * level.max_warp * level.time_scale
            fly_plan(world, [burn], until, level.max_warp)
            if world.mission.outcome == "won":
                return burn
    return None


@pytest.mark.parametrize(
    ("file", "star"),
    [
        *((ARCHIVE, star) for star in ("47 UMa", "51 peg", "61 Vir", "HD 80606", "HR 8799")),
        *((ARCHIVE, star) for star in ("Kepler-16", "Proxima Cen", "trappist 1")),
        ("reference/exoplanets/Kepler-16.xml", "KOI-1611"),
        ("reference/exoplanets/TRAPPIST-1.xml", "TRAPPIST-1"),
    ],
)
def test_every_real_system_imports_clean_and_one_burn_wins_it(imported, file, star):
    _, output = imported(shared(file).read_bytes(), "--star", star)
    level = load_level(output)
    assert json.loads(output.read_text(encoding="utf-8")) == level.document
    assert level.warnings == ()
    assert winning_burn(level) is not None
    idle = run_json("fly", output, "--until", 20 * level.time_scale * level.max_warp)
    assert idle["outcome"] == "flying"


def test_a_file_in_the_way_is_kept(imported):
    _, output = imported(TABLE)
    imported(TABLE)
    output.write_text("edited")
    imported(TABLE)
    assert [old.read_text() for old in output.parent.glob("*.old-*")] == ["edited"]


def star(name, *planets):
    return f"<star><name>{name}</name><mass>0.9</mass>{''.join(planets)}</star>"


def planet(name, keys):
    return f"<planet><name>{name}</name><mass>0.8</mass>{keys}</planet>"


RETRACTED = "<list>Retracted planet candidate</list><period>3</period>"


@pytest.mark.parametrize("useless", [RETRACTED, "<list>Controversial</list>", ""])
def test_a_star_with_nothing_to_fly_to_is_not_offered(imported, useless):
    stars = star("B", planet("B b", useless)) + star("A", planet("A b", "<period>40</period>"))
    _, output = imported(f"<system><binary>{stars}</binary></system>")
    assert periods(output) == pytest.approx({"A b": 40})
    stars += star("C", planet("C b", "<period>9</period>"))
    assert '--star: "A", "C".' in imported(f"<system>{stars}</system>")[0].stderr


def test_nor_is_such_a_star_of_the_archive(imported):
    _, output = imported(TABLE.replace("Ré b,", "Z b,Z,1,,,2,,,1\nRé b,", 1))
    assert set(periods(output)) == {"Ré b", "Ré c"}


def test_alpha_centauri_needs_no_choice(imported):
    _, output = imported(shared("reference/exoplanets/more/Alpha Centauri.xml").read_bytes())
    assert "Proxima" in run_json("check", output)["bodies"][-1]["name"]


def test_a_refusal_gives_each_planet_its_true_reason(imported):
    result, _ = imported(f"<system>{star('T', planet('b', RETRACTED), planet('c', ''))}</system>")
    assert result.exit_code == 1
    assert "b is listed as retracted; c has neither a period nor a distance" in result.stderr


@pytest.mark.parametrize(
    "keys",
    [
        '<separation unit="AU">120</separation>',
        '<separation unit="arcsec">3</separation>',
        '<separation unit="arcsec">7</separation><separation unit="AU">120</separation>',
    ],
)
def test_a_separation_on_the_sky_stands_in_for_the_axis(imported, keys):
    result, output = imported(
        f"<system><distance>40</distance>{star('H', planet('b', keys))}</system>"
    )
    assert periods(output) == pytest.approx({"b": 365.257 * (120**3 / 0.9) ** 0.5}, rel=1e-3)
    assert "b: semi-major axis estimated from its separation" in result.stdout
