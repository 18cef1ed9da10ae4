import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.errors import UserError
from game.gif import writing_gif


def write(path, pictures, fps=25):
    with writing_gif(path, fps) as gif:
        for picture in pictures:
            gif.add(picture)


def read(path):
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        frames = ImageSequence.Iterator(gif)
        return [(np.asarray(frame.convert("RGB")), frame.info["duration"]) for frame in frames]


def test_frames_of_few_colours_come_back_exactly_even_when_still(tmp_path):
    chance = np.random.default_rng(1)
    palette = chance.integers(0, 256, (255, 3), np.uint8)
    pictures = [palette[chance.integers(0, 255, (30, 40))]]
    for index in range(6):
        pictures.append(pictures[-1].copy())
        pictures[-1][index : 3 * index, 5:9] = palette[index]
    write(tmp_path / "a.gif", pictures)
    assert np.array_equal([frame for frame, _ in read(tmp_path / "a.gif")], pictures)


def test_frames_of_many_colours_come_back_close(tmp_path):
    y, x = np.mgrid[:64, :64].astype(np.uint8)
    pictures = [np.dstack([x * 4, y * 2, x + shift]) for shift in (0, 90)]
    write(tmp_path / "a.gif", map(Image.fromarray, pictures))
    for (frame, _), picture in zip(read(tmp_path / "a.gif"), pictures, strict=True):
        assert np.abs(frame.astype(int) - picture).max() <= 16


def test_a_still_picture_of_many_colours_sharpens_over_the_next_frames(tmp_path):
    y, x = np.mgrid[:64, :64].astype(np.uint8)
    picture = np.dstack([x * 4, y * 4, x + y])
    write(tmp_path / "a.gif", [picture] * 50)
    errors = [np.abs(frame.astype(int) - picture).max() for frame, _ in read(tmp_path / "a.gif")]
    assert errors[0] > 3 >= errors[-1]


def test_a_background_comes_back_exactly_behind_something_of_many_colours(tmp_path):
    plain = np.full((64, 64, 3), (4, 6, 14), np.uint8)
    busy = plain.copy()
    busy[:32] = np.random.default_rng(2).integers(0, 40, (32, 64, 3))
    write(tmp_path / "a.gif", [busy, busy[::-1].copy()])
    assert np.array_equal(read(tmp_path / "a.gif")[1][0][:32], plain[:32])


def test_words_are_read_as_rgb_and_may_be_painted_over_afterwards(tmp_path):
    words = np.full((1, 2), 0xFF102030, np.uint32)
    with writing_gif(tmp_path / "a.gif", 25) as gif:
        gif.add(words)
        words[0, 1] = 0x0000FF
        gif.add(words)
    assert read(tmp_path / "a.gif")[1][0].tolist() == [[[16, 32, 48], [0, 0, 255]]]


def test_a_second_of_frames_lasts_a_second(tmp_path):
    write(tmp_path / "a.gif", [np.zeros((2, 2, 3), np.uint8)] * 30, fps=30)
    assert sum(duration for _, duration in read(tmp_path / "a.gif")) == 1000


def test_an_interrupted_clip_leaves_the_old_file_and_nothing_else(tmp_path):
    def pictures():
        yield np.zeros((2, 2, 3), np.uint8)
        raise KeyboardInterrupt

    (tmp_path / "a.gif").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "a.gif", pictures())
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("a.gif", b"old")]


@pytest.mark.parametrize("sizes", [[], [2, 3]])
def test_no_frames_or_mixed_sizes_are_refused(tmp_path, sizes):
    with pytest.raises(ValueError, match="frame"):
        write(tmp_path / "a.gif", [np.zeros((size, size, 3), np.uint8) for size in sizes])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["file/a.gif", "."])
def test_a_place_that_cannot_be_written_is_named(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match=tmp_path.name):
        write(tmp_path / name, [np.zeros((2, 2, 3), np.uint8)])
