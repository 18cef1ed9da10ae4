"""The face of a body whose level brings a picture of its surface."""

import contextlib
import dataclasses
import functools
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.files import storage
from game.level.packs.pictures import open_picture
from game.render.bodies import terrain
from game.render.draw.pixels import Pixels
from game.sim.components import Look

_MATT = 128 << 24  # The alpha of a finish that neither shines nor has lights.
_WIDEST = 2048  # pixels of a map that are kept
_STRIP = 64  # rows at a time, which keeps the working arrays small

Map = NDArray[np.uint8]  # [row, column, RGB], from north to south and from west to east


@dataclass(frozen=True, slots=True)
class _Pictured(Look):
    """`stamp` makes a picture that was saved again a new key for the caches."""

    file: Path = Path()
    stamp: storage.Stamp = None


def pictured(look: Look, file: Path | None) -> Look:
    """The look with the picture that the loader found for it, if any."""
    if file is not None:
        with contextlib.suppress(OSError):
            plain = {field.name: getattr(look, field.name) for field in dataclasses.fields(Look)}
            return _Pictured(**plain, file=file, stamp=storage.stamp(file))
    return look


def paint(look: Look, size: int) -> Pixels:
    """As `terrain.paint`, which stands in where there is no picture that can be read."""
    surface = _map(look, min(4 * size, _WIDEST)) if isinstance(look, _Pictured) else None
    if surface is None:
        return terrain.paint(look, size)
    face = np.empty((size, size), np.uint32)
    across = ((2 * np.arange(size) + 1) / size - 1).astype(np.float32)
    for top in range(0, size, _STRIP):
        face[top : top + _STRIP] = _wrapped(surface, across, -across[top : top + _STRIP, None])
    return face


def _wrapped(surface: Map, right: NDArray[np.float32], up: NDArray[np.float32]) -> Pixels:
    """The map as seen at these points of the unit disc, leaning as every globe does."""
    roll, pitch = terrain.ROLL, terrain.PITCH
    near = np.sqrt(np.maximum(1 - right * right - up * up, 0))
    x = right * math.cos(roll) + up * math.sin(roll)
    upright = up * math.cos(roll) - right * math.sin(roll)
    y = upright * math.cos(pitch) + near * math.sin(pitch)
    z = near * math.cos(pitch) - upright * math.sin(pitch)
    height, width, _ = surface.shape
    row = (0.5 - np.arctan2(y, np.hypot(x, z)) / math.pi) * (height - 1)
    column = (0.5 + np.arctan2(x, z) / math.tau) * (width - 1)
    colour = surface[np.rint(row).astype(int), np.rint(column).astype(int)].astype(np.uint32)
    packed: Pixels = _MATT | colour[..., 0] << 16 | colour[..., 1] << 8 | colour[..., 2]
    return packed


def _map(look: _Pictured, width: int) -> Map | None:
    """Scaled to the face, so that no filtering is needed when it is sampled."""
    whole = _decoded(look)
    return None if whole is None else np.asarray(whole.resize((width, width // 2)))


@functools.lru_cache(maxsize=4)
def _decoded(look: _Pictured) -> Image.Image | None:
    """What is transparent shows the body's own colour."""
    try:
        with open_picture(look.file) as picture:
            layer = picture.convert("RGBA")
    except ValueError:
        return None
    layer.thumbnail((_WIDEST, _WIDEST))
    return Image.alpha_composite(Image.new("RGBA", layer.size, look.color), layer).convert("RGB")
