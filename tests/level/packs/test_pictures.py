import io
import json

import pytest
from PIL import Image

from game.level import catalogue, check_level, level_from_document, load_level
from game.level.packs.reading import read_folder
from game.render.bodies import pictures, terrain
from game.sim.components import Look
from tests.level.packs.making import SYSTEM, files, level, write_folder


def png(size=(64, 32)):
    """Red in the north and blue in the south."""
    picture, buffer = Image.new("RGB", size, (0, 0, 255)), io.BytesIO()
    picture.paste((255, 0, 0), (0, 0, size[0], size[1] // 2))
    picture.save(buffer, "PNG")
    return buffer.getvalue()


def pack(folder, name="art/rock.png", data=None):
    rock = SYSTEM["bodies"][0] | {"appearance": {"picture": name}}
    system = json.dumps(SYSTEM | {"bodies": [rock]})
    write_folder(folder, files() | {"toy.json": system, "art/rock.png": data or png()})
    return folder / "levels" / "far.json"


def test_a_picture_is_found_from_the_file_that_names_it_and_travels_with_the_level(tmp_path):
    path = pack(tmp_path / "pack")
    assert load_level(path).pictures["Rock"].samefile(tmp_path / "pack/art/rock.png")
    for copy in (catalogue.adopt_pack(tmp_path / "pack").entries[0], catalogue.adopt(path)):
        assert (copy.level.pictures["Rock"].read_bytes(), copy.problems) == (png(), ())
    assert level_from_document(load_level(path).document).pictures == {}


def test_a_level_can_give_a_picture_to_a_body_of_a_shared_system(tmp_path):
    amended = level("Far", extras={"amend": {"Rock": {"appearance": {"picture": "mine.png"}}}})
    write_folder(tmp_path, files() | {"levels/far.json": amended, "levels/mine.png": png()})
    assert read_folder(tmp_path).entries[1].level.pictures == {"Rock": tmp_path / "levels/mine.png"}


@pytest.mark.parametrize(
    ("name", "data", "severity", "words"),
    [
        ("../secret.png", None, "error", "outside the pack"),
        ("/secret.png", None, "error", "relative"),
        ("art/rok.png", None, "warning", 'Did you mean "rock.png"?'),
        ("art/rock.png", b"GIF89a", "warning", "not a PNG or JPEG"),
        ("art/rock.png", png((5000, 2)), "warning", "4096"),
    ],
    ids=["outside", "absolute", "absent", "not one", "large"],
)
def test_a_picture_that_cannot_be_shown_says_why(tmp_path, name, data, severity, words):
    (tmp_path / "secret.png").write_bytes(png())
    (problem,) = check_level(pack(tmp_path / "pack", name, data)).problems
    assert (problem.severity, problem.path) == (severity, "bodies[0].appearance.picture")
    assert words in problem.message


def test_the_face_has_the_pictures_north_at_its_top(tmp_path):
    (file := tmp_path / "rock.png").write_bytes(png())
    face = pictures.paint(pictures.pictured(Look(), file), 32) & 0xFFFFFF
    assert (face[4, 16], face[29, 16]) == (0xFF0000, 0x0000FF)


def test_a_picture_that_is_cut_short_gives_way_to_paint(tmp_path):
    (file := tmp_path / "rock.png").write_bytes(png()[:60])
    assert (pictures.paint(pictures.pictured(Look(), file), 16) == terrain.paint(Look(), 16)).all()
