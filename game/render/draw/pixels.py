"""Arithmetic on one pixel, packed as 0xAARRGGBB with premultiplied alpha, for the kernels.

The casts keep everything in 32 bits, which lets a loop over a row run eight pixels at a time.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.jit import portable

Pixels = NDArray[np.uint32]  # indexed [y, x]
Scalar = Any  # a Python or numpy number, whose width the compiler tracks
F = np.float32
U = np.uint32


def packed(colour: tuple[int, int, int]) -> int:
    return 0xFF000000 | colour[0] << 16 | colour[1] << 8 | colour[2]


def levels(colour: tuple[int, int, int]) -> tuple[float, float, float]:
    return float(colour[0]), float(colour[1]), float(colour[2])


@portable
def unit(value: Scalar) -> Scalar:
    """`value` held within 0 to 1."""
    return min(max(F(value), F(0)), F(1))


@portable
def lane(index: int) -> Scalar:
    """A loop's index as a float. Few processors convert 64-bit integers eight at a time."""
    return F(np.int32(index))


@portable
def channel(pixel: Scalar, shift: int) -> Scalar:
    return F(np.int32(U(pixel >> U(shift)) & U(255)))


@portable
def pack(red: Scalar, green: Scalar, blue: Scalar, alpha: Scalar) -> Scalar:
    """Channels from 0 up; each stops at 255."""
    top = F(255)
    return U(
        U(np.int32(min(alpha, top))) << U(24)
        | U(np.int32(min(red, top))) << U(16)
        | U(np.int32(min(green, top))) << U(8)
        | U(np.int32(min(blue, top)))
    )


@portable
def mixed(under: Scalar, over: Scalar, share: Scalar) -> Scalar:
    """`over` laid on `under` with an opacity of 0 to 1."""
    return weighed(under, over, U(np.int32(F(share) * F(256))))


@portable
def weighed(under: Scalar, over: Scalar, new: Scalar) -> Scalar:
    """The same with an opacity of 0 to 256, two channels to a multiplication."""
    lanes, old = U(0x00FF00FF), U(U(256) - new)
    low = U(U(under & lanes) * old + U(over & lanes) * new)
    high = U(U(U(under >> U(8)) & lanes) * old + U(U(over >> U(8)) & lanes) * new)
    return U(U(low >> U(8)) & lanes | high & U(0xFF00FF00))


@portable
def halfway(first: Scalar, second: Scalar) -> Scalar:
    """An even mix, with no multiplication."""
    return U(U(first & second) + U(U(U(first ^ second) & U(0xFEFEFEFE)) >> U(1)))


@portable
def double_run(line: Pixels, above: Pixels, below: Pixels) -> None:
    """Fill `line` with the mix of two rows, and a pixel between each two. It reads one beyond."""
    for i in range(len(line) // 2):
        here, after = halfway(above[i], below[i]), halfway(above[i + 1], below[i + 1])
        line[2 * i], line[2 * i + 1] = here, halfway(here, after)


@portable
def copy_run(line: Pixels, source: Pixels, begin: Scalar, end: Scalar) -> None:
    """As `line[begin:end] = source[begin:end]`, which numba makes much slower."""
    for i in range(np.uint64(begin), np.uint64(end)):
        line[i] = source[i]


@portable
def lit(under: Scalar, red: Scalar, green: Scalar, blue: Scalar) -> Scalar:
    """`under` with light added."""
    return pack(
        channel(under, 16) + red,
        channel(under, 8) + green,
        channel(under, 0) + blue,
        channel(under, 24),
    )
