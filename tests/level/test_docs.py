import re

import pytest

from game.level import load_level, load_plan, schema
from game.level.json_schema import json_schema
from tests.support import ROOT, run


def page(name):
    return (ROOT / "docs" / f"level-{name}.md").read_text(encoding="utf-8")


def blocks(name, language="jsonc"):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the tutorial's system in it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lantern.json").write_text(blocks("tutorial")[0], encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("text", blocks("tutorial") + blocks("format"), ids=lambda text: text[:50])
def test_every_example_loads_without_a_warning(folder, text):
    path = folder / "example.json"
    path.write_text(text, encoding="utf-8")
    if '"burns"' in text:
        assert load_plan(path, load_level("earth-moon"))
    else:
        assert load_level(path).warnings == ()


def test_the_tutorial_shows_what_check_really_prints(folder):
    assert run("check", "lantern.json").stdout == blocks("tutorial", "text")[0]
    (folder / "my-level.json").write_text(
        blocks("tutorial")[1].replace('"Harbor"', '"Harbour"'), "utf-8"
    )
    *problem, _ = run("check", "my-level.json").stdout.splitlines()
    assert "\n".join(["```", *problem, "```"]) in page("tutorial")


def test_the_reference_names_every_key_and_keyword():
    keys = [key for model in json_schema()["$defs"].values() for key in model["properties"].items()]
    words = {word for name, key in keys for word in (name, *key.get("enum", ()))}
    words |= {*schema.OBJECTIVES, *(f"{{{name}}}" for name in schema.KEY_NAMES)}
    assert {word for word in words if f"`{word}`" not in page("format")} == set()
