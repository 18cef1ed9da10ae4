import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files import jsonc

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**18), 10**18) | st.text(max_size=8)
    | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=4)
    | st.dictionaries(st.text(max_size=4), inner, max_size=4),
    max_leaves=15,
)  # fmt: skip


@given(VALUES, st.booleans(), st.sampled_from([None, 2]))
def test_standard_json_reads_as_the_standard_library_reads_it(value, escaped, indent):
    assert jsonc.parse(json.dumps(value, ensure_ascii=escaped, indent=indent)).value == value


@given(VALUES)
def test_what_is_laid_out_for_people_is_standard_json(value):
    value = {"long": [value] * 9}
    assert json.loads(jsonc.dumps(value)) == value


@given(st.text(alphabet='{}[]",:\\/*# \n-+.e01atruenul', max_size=30))
def test_any_text_gives_a_value_or_a_place(text):
    try:
        document = jsonc.parse(text)
    except jsonc.ReadError as error:
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        assert () in document.values


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_ending_reads_the_same(tmp_path, encoding, ending):
    path = tmp_path / "file.json"
    path.write_bytes(f'{{ // note{ending}"name": "Éris – 5°"{ending}}}'.encode(encoding))
    assert jsonc.load(path) == {"name": "Éris – 5°"}


def test_comments_trailing_commas_and_typeset_numbers_are_read():
    text = '/* a */ {"url": "a//b", # b\n "list":\u00a0[−1, +2, .5, 1.E3,], // c\n}'
    assert jsonc.parse(text).value == {"url": "a//b", "list": [-1, 2, 0.5, 1000]}


def test_every_value_knows_its_line_and_column():
    document = jsonc.parse('{\n  "a": [1,\n     {"b": 2}]}')
    assert document.line_and_column(document.offset(("a", 1, "b"))) == (3, 12)
    assert document.line_and_column(document.offset(("a", 1, "absent"))) == (3, 6)


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("", 1, 1, "empty"),
        ('{"a": 1,\n "a": 2}', 2, 2, 'Duplicate key: "a" is on line 1'),
        ('{"a": 1\n "b": 2}', 1, 8, "comma is missing"),
        ('{"a": NaN}', 1, 7, "not a finite number"),
        ('{"a": -Infinity}', 1, 7, "not a finite number"),
        ('{"a": 1e999}', 1, 7, "not a finite number"),
        ('{"a": ' + "9" * 5000 + "}", 1, 7, "not a finite number"),
        ('{"a": 6371 km}', 1, 12, "goes in quotes"),
        ('{"a": 1,5}', 1, 9, "no comma inside"),
        ("{“a”: 1}", 1, 2, "straight double quotes"),
        ("```json\n{}\n```", 1, 1, "Markdown fence"),
        ("{a: 1}", 1, 2, "key in double quotes"),
        ('{"a": [1,\n2}', 2, 2, "[ on line 1 is not closed"),
        ('{"a": "b\n}', 1, 7, "not closed on its line"),
        ('{"a": "c:\\levels"}', 1, 10, "backslash"),
        ("{} /* x", 1, 4, "more text after the end"),
        ("[" * 100_000, 1, 33, "nested more than 32 deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_at_its_place(tmp_path, text, line, column, words):
    path = tmp_path / "file.json"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(jsonc.ReadError) as caught:
        jsonc.load(path)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" " * (jsonc.MAX_BYTES + 1), "larger than the limit"),
        (b"[" + b"0," * jsonc.MAX_VALUES + b"]", "more than 150,000 values"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
    ids=["bytes", "values", "binary"],
)
def test_what_is_past_a_limit_is_refused(tmp_path, data, words):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(jsonc.ReadError, match=words):
        jsonc.load(tmp_path / "file")


def test_a_folder_and_a_missing_file_are_named_as_such(tmp_path):
    with pytest.raises(jsonc.ReadError, match="folder"):
        jsonc.load(tmp_path)
    with pytest.raises(jsonc.ReadError, match="no such file"):
        jsonc.load(tmp_path / "absent")


def test_half_a_surrogate_pair_becomes_text_that_can_be_written():
    assert jsonc.parse('"a\\ud800"').value == "a\ufffd"


def test_commas_in_text_and_comments_do_not_count_as_values():
    commas = "," * (jsonc.MAX_VALUES + 1)
    assert jsonc.parse(f'["\\"{commas}", /* {commas} */ 1] // {commas}').value == [f'"{commas}', 1]


@given(st.text('ab 1−é°×–É日本"\n'), st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32"]))
def test_no_short_unicode_text_is_taken_for_another_encoding(text, encoding):
    assert jsonc.decode(f"[[{text}".encode(encoding)) == f"[[{text}"


def test_windows_text_pasted_after_a_utf_8_mark_is_read():
    assert jsonc.decode(b'\xef\xbb\xbf"\xc9ris"') == '"Éris"'
