"""The state of each small part of a picture, and the kernels that mark and restore them."""

import numpy as np
from numpy.typing import NDArray

from game.jit import kernel, portable
from game.render.draw import clip
from game.render.draw.pixels import Pixels, U, copy_run

Tiles = NDArray[np.uint8]  # indexed [y, x]
Words = NDArray[np.uint64]  # the same memory, eight tiles to a word
Runs = NDArray[np.uint32]  # a row has their count, then the first and the end column of each

# A tile shows only the background; or has been painted on; or shows only an opaque overlay; or
# shows the edge of one on the background. Each but the first is a bit.
CLEAN, DIRTY, COVERED, EDGED = 0, 1, 2, 4
TILE_WIDTH, TILE_HEIGHT = 16, 4  # pixels; a row of one is a line of the processor's cache
_IN_WORD = 8
_EVERY_TILE = 0x0101010101010101


def dirty_tiles(size: clip.Size) -> Tiles:
    """For a picture of that size, with whole words in a row."""
    words = size[0] // (_IN_WORD * TILE_WIDTH) + 1
    return np.full((size[1] // TILE_HEIGHT + 1, _IN_WORD * words), DIRTY, np.uint8)


@portable
def mark(tiles: Tiles, row: int, begin: int, end: int) -> None:
    """For a kernel that paints that run of a row of pixels."""
    band, tile = U(row) // U(TILE_HEIGHT), begin // TILE_WIDTH
    while max(tile * TILE_WIDTH, begin) < end:
        tiles[band, U(tile)] = DIRTY
        tile += 1


@portable
def mark_pixel(tiles: Tiles, row: int, column: int) -> None:
    tiles[U(row) // U(TILE_HEIGHT), U(column) // U(TILE_WIDTH)] = DIRTY


@portable
def runs(words: Words, state: int, columns: int, edges: Pixels) -> int:
    """Put in `edges` the first and the end column of each run of tiles with `state`, in a row.

    Returns how many it put there.
    """
    count, every = 0, np.uint64(_EVERY_TILE)
    for word in range(len(words)):
        chosen = words[word] // np.uint64(state) & every
        if chosen != every * np.uint64(count & 1):
            for tile in range(_IN_WORD):  # with no branch, which would often be guessed wrong
                edges[U(count)] = min((_IN_WORD * word + tile) * TILE_WIDTH, columns)
                count += (int(chosen >> np.uint64(8 * tile)) ^ count) & 1
    edges[count] = columns
    return count + (count & 1)


@kernel
def restore(pixels: Pixels, tiles: Tiles, words: Words, rows: Pixels, specks: Pixels) -> None:
    """Paint a background in the dirty tiles, and call them clean.

    It has one of `rows` for each row of tiles. A row of `specks` is a y, an x and the colour there.
    """
    (height, columns), edges = pixels.shape, np.empty(tiles.shape[1] + 1, np.uint32)
    for band in range(len(tiles)):
        count = runs(words[band], DIRTY, columns, edges)
        for row in range(band * TILE_HEIGHT, min((band + 1) * TILE_HEIGHT, height)):
            for run in range(0, count, 2):
                copy_run(pixels[row], rows[band], edges[run], edges[run + 1])
    for at in range(len(specks)):
        y, x = specks[at, 0], specks[at, 1]
        if tiles[y // U(TILE_HEIGHT), x // U(TILE_WIDTH)] == DIRTY:
            pixels[y, x] = specks[at, 2]
    for band in range(len(words)):
        for word in range(words.shape[1]):
            words[band, word] &= np.uint64((COVERED | EDGED) * _EVERY_TILE)


@kernel
def spare_disc(tiles: Tiles, x: float, y: float, radius: float) -> None:
    """Call clean the dirty tiles that lie wholly within a disc."""
    for band in range(len(tiles)):
        furthest = abs((band + 0.5) * TILE_HEIGHT - y) + TILE_HEIGHT / 2
        low, high = clip.chord(-x, furthest, 1.0, 0.0, radius)
        begin, end = clip.span(low / TILE_WIDTH + 0.5, high / TILE_WIDTH - 0.5, tiles.shape[1])
        for tile in range(begin, end):
            tiles[band, U(tile)] &= COVERED | EDGED


@kernel
def uncovered_runs(words: Words, columns: int) -> Runs:
    """The columns that no opaque overlay covers, for each row of tiles."""
    found = np.zeros((len(words), _IN_WORD * words.shape[1] + 4), np.uint32)
    for band in range(len(words)):
        count = runs(words[band], COVERED, columns, found[band, 2:])
        found[band, 0], found[band, 2 + count] = count // 2 + 1, columns
    return found


@portable
def run_count(uncovered: Runs, row: int) -> int:
    return int(uncovered[row // TILE_HEIGHT, 0])


@portable
def run_within(uncovered: Runs, row: int, run: int, begin: int, end: int) -> tuple[int, int]:
    """The part from `begin` to `end` of one run in a row of pixels. It may be empty."""
    edges = uncovered[row // TILE_HEIGHT]
    first = min(max(begin, int(edges[2 * run + 1])), end)
    return first, max(min(end, int(edges[2 * run + 2])), first)
