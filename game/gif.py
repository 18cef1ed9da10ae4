"""Writes a looping GIF frame by frame, so that memory does not grow with its length.

    with writing_gif(path, fps=25) as gif:
        for picture in pictures:
            gif.add(picture)

Only the pixels that changed since the frame before are stored.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.errors import UserError
from game.storage import replacing

Pixels = NDArray[np.uint8]

MOST_FPS = 50  # Delays are in hundredths of a second, and viewers slow down any under two.
_UNCHANGED = 255  # The palette index that lets the frame before show through.
_KEEP_FRAME = 1
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


class GifWriter:
    """Appends frames of one size to an open file. `writing_gif` makes one."""

    def __init__(self, file: BinaryIO, fps: float) -> None:
        if not 0.01 <= fps <= MOST_FPS:
            raise ValueError(f"a GIF shows 0.01 to {MOST_FPS} frames a second, not {fps}")
        self._file = file
        self._fps = fps
        self._last: NDArray[np.uint32] | None = None
        self.frames = 0

    def add(self, picture: Pixels | Image.Image) -> None:
        """Append a Pillow image, or a (height, width, 3) array of RGB bytes."""
        image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
        if image.mode != "RGB":
            image = image.convert("RGB")
        # One word a pixel, so that frames compare quickly.
        words = np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32)
        words = words.reshape(image.height, image.width)
        if self._last is None:
            self._file.write(b"GIF89a" + struct.pack("<HHBBB", *image.size, 0x70, 0, 0))
            self._file.write(_LOOP_FOR_EVER)
            changed = np.ones(words.shape, bool)
        elif words.shape == self._last.shape:
            changed = words != self._last
        else:
            raise ValueError("every frame of a GIF must have the same size")
        self._write_patch(words, changed)
        self._last = words
        self.frames += 1

    def _write_patch(self, words: NDArray[np.uint32], changed: NDArray[np.bool_]) -> None:
        if not changed.any():
            changed[0, 0] = True  # A still frame takes its time all the same.
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        indices, palette = _quantised(words[box][changed[box]])
        patch = np.full(changed[box].shape, _UNCHANGED, np.uint8)
        patch[changed[box]] = indices
        image = Image.fromarray(patch)
        image.putpalette(palette)
        # Rounding the running total keeps the clip's length true at any rate.
        start, end = (round(100 * frame / self._fps) for frame in (self.frames, self.frames + 1))
        chunks = GifImagePlugin.getdata(
            image,
            offset=(int(columns[0]), int(rows[0])),
            duration=10 * (end - start),
            disposal=_KEEP_FRAME,
            transparency=_UNCHANGED,
            include_color_table=True,
        )
        self._file.writelines(chunks)
        chunks.clear()  # Pillow holds the list in a reference cycle.


def _quantised(words: NDArray[np.uint32]) -> tuple[Pixels, bytes]:
    """Palette indices for a run of pixels, and the palette: exact if 255 colours are enough."""
    strip = Image.frombytes("RGB", (len(words), 1), words.tobytes(), "raw", "RGBX")
    if strip.getcolors(_UNCHANGED):
        colours = np.unique(words)
        palette = colours.view(np.uint8).reshape(-1, 4)[:, :3].tobytes()
        return np.searchsorted(colours, words).astype(np.uint8), palette.ljust(768, b"\0")
    reduced = strip.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)
    return np.asarray(reduced)[0], bytes(reduced.getpalette() or ()).ljust(768, b"\0")


@contextmanager
def writing_gif(path: Path, fps: float) -> Iterator[GifWriter]:
    """A writer whose file takes the place of `path` only if the block runs to its end."""
    try:
        if path.is_dir():
            raise UserError(f"{path} is a folder. Name a file to write the GIF to.")
        with replacing(path) as file:
            writer = GifWriter(file, fps)
            yield writer
            if not writer.frames:
                raise ValueError("a GIF needs at least one frame")
            file.write(b";")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror or error}.") from error
