"""The face of a globe, turned with the body's ground."""

import math
from collections import defaultdict

import numpy as np

from game.jit import kernel
from game.render.draw import clip
from game.render.draw.clip import Point, Size
from game.render.draw.kept import KeptPicture
from game.render.draw.pixels import F, Pixels, mixed
from game.render.stage import Stage
from game.sim.components import Entity, Look
from game.sim.physics.ephemeris import MERIDIAN, SPIN

LARGEST_TURNED = 1024  # pixels across; a larger face would need 16 MB twice over
_GRID = 32  # texels; the part that is turned ends on it, so it serves while the view slides

_kept: dict[int, KeptPicture] = defaultdict(KeptPicture)  # one for each size of face


def turn_of(stage: Stage, body: Entity, look: Look) -> float:
    """The angle of a body's ground on the screen. Bands and rings keep their lean."""
    if look.kind in ("gas", "star") or look.rings:
        return 0.0
    rail, (x, y, _) = stage.rails.rail(body), stage.projection.axes[0].tolist()
    return float(rail[MERIDIAN] + rail[SPIN] * stage.time) - math.atan2(y, x)


def rounded_turn(angle: float, radius: float) -> float:
    """To a quarter of a pixel at the limb, so that a slow spin gives the same angle for a while."""
    steps = 2.0 ** math.ceil(math.log2(4 * max(radius, 1)))
    return round(math.remainder(angle, math.tau) * steps) / steps


def turned_face(face: Pixels, angle: float, at: Point, radius: float, screen: Size) -> Pixels:
    """Anticlockwise. Only the part that shows is turned, and it lasts until the next call."""
    size, angle = len(face), angle and rounded_turn(angle, radius)
    if abs(angle) * size < 0.2:
        return face
    texels = size / (2 * radius)
    (left, right), (top, bottom) = (
        clip.span(size / 2 - middle * texels - 3, size / 2 + (side - middle) * texels + 3, size)
        for middle, side in zip(at, screen, strict=True)
    )
    right, bottom = (min(end + -end % _GRID, size) for end in (right, bottom))
    window = left - left % _GRID, top - top % _GRID, right, bottom
    return _kept[size].picture((size, size), turn_window, face, angle, window)


@kernel
def turn_window(
    turned: Pixels, face: Pixels, angle: float, window: tuple[int, int, int, int]
) -> None:
    """Fill the left, top, right and bottom of `turned` with `face`, turned anticlockwise."""
    size = len(face)
    middle, cos, sin = (size - 1) / 2, math.cos(angle), math.sin(angle)
    texels, most = face.reshape(size * size), (size - 1) * 65536 - 1
    for row in range(window[1], window[3]):
        dy = row - middle
        low, high = clip.chord(-middle - 0.5, dy, 1.0, 0.0, size / 2 + 2)
        begin, end = clip.span(max(low, window[0]), min(high, window[2]), size)
        dx = begin - middle
        x = int((middle + dx * cos - dy * sin) * 65536)  # in 65,536ths of a texel
        y = int((middle + dx * sin + dy * cos) * 65536)
        across, down, line = int(cos * 65536), int(sin * 65536), turned[row, begin:end]
        for i in range(len(line)):
            u, v = min(max(x + across * i, 0), most), min(max(y + down * i, 0), most)
            at, share = np.uint64((v >> 16) * size + (u >> 16)), F(u & 65535) * F(1 / 65536)
            under = at + np.uint64(size)
            above = mixed(texels[at], texels[at + np.uint64(1)], share)
            below = mixed(texels[under], texels[under + np.uint64(1)], share)
            line[i] = mixed(above, below, F(v & 65535) * F(1 / 65536))
