"""Writes a looping GIF frame by frame, so that memory does not grow with its length.

    with writing_gif(path, fps=25) as gif:
        for picture in pictures:
            gif.add(picture)

A frame stores only the pixels that changed, and those that the palette before it served badly.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.files.storage import output

Pixels = NDArray[np.uint8]
Words = NDArray[np.uint32]

MOST_FPS = 50  # Delays are in hundredths of a second, and viewers slow down any under two.
_UNCHANGED = 255  # The palette index that lets the frame before show through.
_EXACT = 15  # The commonest colours are kept as they are, or moving things would leave stains.
_ROUGH = 3  # A pixel that is further off than this, in any channel, is sent again.
# Levels are stretched in the dark before they are grouped, since bands show most there.
_LEVELS, _STRETCHED = (0, 24, 255), (0, 56, 255)
_STRETCH = np.interp(range(256), _LEVELS, _STRETCHED).round().astype(int).tolist() * 3
_KEEP_FRAME = 1
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


class GifWriter:
    """Appends frames of one size to an open file. `writing_gif` makes one."""

    def __init__(self, file: BinaryIO, fps: float) -> None:
        if not 0.01 <= fps <= MOST_FPS:
            raise ValueError(f"a GIF shows 0.01 to {MOST_FPS} frames a second, not {fps}")
        self._file = file
        self._fps = fps
        self._last: Words | None = None
        self.frames = 0

    def add(self, picture: Pixels | Words | Image.Image) -> None:
        """Append a Pillow image, (height, width, 3) RGB bytes, or (height, width) 0xRRGGBB words.

        Words are a Canvas's own pixels, and need no conversion.
        """
        words = _as_words(picture)
        if self._last is None:
            height, width = words.shape
            self._file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0x70, 0, 0))
            self._file.write(_LOOP_FOR_EVER)
            self._last = ~words
        elif words.shape != self._last.shape:
            raise ValueError("every frame of a GIF must have the same size")
        changed = words != self._last
        if not changed.any():
            changed[0, 0] = True  # A still frame takes its time all the same.
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        rough = self._write_patch(words[box], changed[box], (int(columns[0]), int(rows[0])))
        sent = words[box][changed[box]]
        self._last[box][changed[box]] = np.where(rough, ~sent, sent)  # These will seem changed.
        self.frames += 1

    def _write_patch(
        self, words: Words, changed: NDArray[np.bool_], corner: tuple[int, int]
    ) -> NDArray[np.bool_]:
        """Returns which of the changed pixels came out rough."""
        indices, palette, rough = _quantised(words[changed])
        patch = np.full(changed.shape, _UNCHANGED, np.uint8)
        patch[changed] = indices
        image = Image.fromarray(patch)
        image.putpalette(palette)
        # Rounding the running total keeps the clip's length true at any rate.
        start, end = (round(100 * frame / self._fps) for frame in (self.frames, self.frames + 1))
        chunks = GifImagePlugin.getdata(
            image,
            offset=corner,
            duration=10 * (end - start),
            disposal=_KEEP_FRAME,
            transparency=_UNCHANGED,
            include_color_table=True,
        )
        self._file.writelines(chunks)
        chunks.clear()  # Pillow holds the list in a reference cycle.
        return rough


def _as_words(picture: Pixels | Words | Image.Image) -> Words:
    if isinstance(picture, np.ndarray) and picture.dtype == np.uint32:
        return np.asarray(picture, np.uint32)
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    data = (image if image.mode == "RGB" else image.convert("RGB")).tobytes("raw", "BGRX")
    return np.frombuffer(data, "<u4").reshape(image.height, image.width)


def _quantised(words: Words) -> tuple[Pixels, bytes, NDArray[np.bool_]]:
    """Palette indices for a row of pixels, the palette, and which pixels it leaves rough.

    It is exact if 255 colours are enough.
    """
    starts = np.append(0, np.flatnonzero(words[1:] != words[:-1]) + 1)
    lengths = np.diff(starts, append=len(words))
    colours, of_run = np.unique(words[starts] & 0xFFFFFF, return_inverse=True)
    swatches = Image.frombytes(
        "RGB", (len(colours), 1), colours.astype("<u4").tobytes(), "raw", "BGRX"
    )
    if len(colours) <= _UNCHANGED:
        indices, palette = np.arange(len(colours), dtype=np.uint8), swatches.tobytes()
    else:
        # Pillow's time grows with the square of the palette, so simple patches get a small one.
        size = min(max(len(colours) // 24, 96), _UNCHANGED - _EXACT)
        reduced = swatches.point(_STRETCH).quantize(size, Image.Quantize.MAXCOVERAGE)
        levels = np.interp(reduced.getpalette() or (), _STRETCHED, _LEVELS).round()
        commonest = np.argsort(np.bincount(of_run, lengths))[-_EXACT:]
        indices = np.asarray(reduced)[0] + np.uint8(_EXACT)
        indices[commonest] = range(_EXACT)
        palette = np.asarray(swatches)[0, commonest].tobytes() + levels.astype(np.uint8).tobytes()
    palette = palette[:768].ljust(768, b"\0")
    shown = np.frombuffer(palette, np.uint8).reshape(-1, 3)[indices]
    rough = np.abs(shown.astype(np.int16) - np.asarray(swatches)[0]).max(axis=1) > _ROUGH
    return np.repeat(indices[of_run], lengths), palette, np.repeat(rough[of_run], lengths)


@contextmanager
def writing_gif(path: Path, fps: float) -> Iterator[GifWriter]:
    """A writer whose file takes the place of `path` only if the block runs to its end."""
    with output(path) as file:
        writer = GifWriter(file, fps)
        yield writer
        if not writer.frames:
            raise ValueError("a GIF needs at least one frame")
        file.write(b";")
