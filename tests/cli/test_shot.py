import json

import numpy as np
import pytest
from PIL import Image

from tests.render.flights import RAISE
from tests.support import run


@pytest.fixture
def shot(tmp_path):
    level, output = tmp_path / "level.json", tmp_path / "new folder" / "shot.png"
    level.write_text(json.dumps(RAISE))

    def take(*options):
        result = run("shot", level, "-o", output, "--size", "400x240", *options)
        return np.asarray(Image.open(output)).astype(int) if result.exit_code == 0 else result

    return take


def test_span_is_the_width_of_the_picture(shot):
    picture = shot("--focus", "earth", "--span", "25484 km")  # two diameters
    assert picture.shape == (240, 400, 3)
    row = picture[120].sum(axis=1)
    assert np.argmax(np.diff(row[60:110])) + 61 == pytest.approx(100, abs=1)


def test_the_same_command_gives_the_same_picture_and_a_plan_another(shot, tmp_path):
    plan = tmp_path / "plan.json"
    plan.write_text('{"format": 1, "burns": [{"at": 0, "prograde": 500}]}')
    coasting = shot("--until", "20 min")
    assert np.array_equal(coasting, shot("--until", "20 min"))
    assert not np.array_equal(coasting, shot("--until", "20 min", "--plan", plan))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--size", "wide"), "1600x900"),
        (("--size", "99999x10"), "8192"),
        (("--focus", "Erth"), 'Did you mean "Earth"?'),
        (("--span", "0"), "above zero"),
        (("--span", "3 kg"), "--span"),
        (("--until", "-5"), "--until"),
        (("-o", "shot.jpg"), ".png"),
    ],
)
def test_wrong_usage_says_what_to_write(shot, options, said):
    result = shot(*options)
    assert result.exit_code == 2 and said in result.stderr


def test_a_place_that_cannot_be_written_is_named(shot, tmp_path):
    result = shot("-o", tmp_path / "level.json" / "shot.png")
    assert result.exit_code == 1 and "shot.png" in result.stderr
