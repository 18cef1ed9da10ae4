import copy
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files import json_edit, jsonc

WORDS = st.sampled_from(["a", "b", "c", "6 km", 'q"', "//", "/*", "#", "]", "}", ",", "é\\", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.sampled_from([0.5, -1e-9]) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)
GAPS = ["", "", " ", "\n", "\n\t", ' // @ "], \n  ', "/* @ },\n*/", " # @\n"]


@st.composite
def files(draw):
    """A value, its text in any layout, and for each route the numbers of the comments inside it."""
    count, inside = [0], {}

    def gap():
        count[0] += 1
        return draw(st.sampled_from(GAPS)).replace("@", f"<{count[0]}>")

    def written(value, route, key=""):
        first = count[0] + 1
        text = key and key + gap() + ":" + gap()
        if isinstance(value, dict | list):
            keyed = isinstance(value, dict)
            items = [
                gap() + written(value[step], (*route, step), json.dumps(step) * keyed) + gap()
                for step in (value if keyed else range(len(value)))
            ]
            comma = "," * (bool(items) and draw(st.booleans()))
            text += "[{"[keyed] + ",".join(items) + comma + gap() + "]}"[keyed]
        else:
            text += json.dumps(value)
        inside[route] = range(first, count[0] + 1)
        return text

    value = draw(st.dictionaries(WORDS, VALUES, min_size=1, max_size=3))
    return value, gap() + written(value, ()) + gap(), inside


def comments(text, but=()):
    return [int(n) for n in re.findall(r"<(\d+)>", text) if int(n) not in but]


def read(text):
    document = jsonc.parse(text)
    assert document.faults == []
    return document.value


def owner_of(value, route):
    for step in route[:-1]:
        value = value[step]
    return value


@settings(max_examples=150)
@given(files(), VALUES, st.data())
def test_an_edit_changes_one_value_and_keeps_every_comment_outside_it(file, new, data):
    value, text, inside = file
    route = data.draw(st.sampled_from([route for route in inside if route]))
    replaced, removed = copy.deepcopy(value), copy.deepcopy(value)
    owner_of(replaced, route)[route[-1]] = new
    del owner_of(removed, route)[route[-1]]
    for edited, expected in (
        (json_edit.put(text, route, new), replaced),
        (json_edit.remove(text, route), removed),
    ):
        assert read(edited) == expected
        assert comments(edited, but=inside[route]) == comments(text, but=inside[route])


@settings(max_examples=150)
@given(files(), VALUES, st.data())
def test_an_addition_only_inserts_text(file, new, data):
    value, text, inside = file
    routes = [r for r in inside if isinstance(json_edit.value_at(value, r), dict | list)]
    route = data.draw(st.sampled_from(routes))
    container = json_edit.value_at(value, route)
    if isinstance(container, dict):
        step, container["new"] = "new", new
    else:
        step = len(container)
        container.append(new)
    edited = json_edit.put(text, (*route, step), new)
    assert read(edited) == value
    remaining = iter(edited)
    assert all(character in remaining for character in text)


LEVEL = """{
\t"ship": {"delta_v": "4 km/s", "acceleration": 1.50},  // tight
\t"goals": [
\t\t// The first.
\t\t{"body": "Pip"}  // close
\t]
}
"""


@pytest.mark.parametrize(
    ("route", "value", "old", "new"),
    [
        (("ship", "delta_v"), "5 km/s", '"4 km/s"', '"5 km/s"'),
        (("ship", "orbit", "node"), 3, "1.50}", '1.50, "orbit": {"node": 3}}'),
        (("goals", 1), {"a": 1}, '"}  // close', '"},  // close\n\t\t{"a": 1}'),
        (("title",), "Ré", "\t]", '\t],\n\t"title": "Ré"'),
    ],
)
def test_an_edit_follows_the_layout_around_it_and_can_be_taken_back(route, value, old, new):
    edited = json_edit.put(LEVEL, route, value)
    assert edited == LEVEL.replace(old, new)
    if route == ("ship", "delta_v"):
        assert json_edit.put(edited, route, "4 km/s") == LEVEL
    else:
        assert json_edit.remove(edited, route[:2]) == LEVEL


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file_keeps_its_encoding_and_line_ending(encoding, ending):
    def saved(title):
        return f'{{\n  "title": "{title}"\n}}\n'.replace("\n", ending).encode(encoding)

    edited = json_edit.put(jsonc.decode(saved("Café")), ("title",), "Thé")
    assert json_edit.encoded_like(saved("Café"), edited) == saved("Thé")
