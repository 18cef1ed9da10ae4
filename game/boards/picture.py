"""The picture of a board's records."""

import io
from pathlib import Path

import pygame
from PIL import Image

from game.boards.ranking import Board
from game.render.trip import ShownTrip, trip_picture
from game.render.ui.theme import Theme
from game.runs.replay import read_replay
from game.runs.trip import trip_of

_SIZE, _LOOK = (756, 522), Theme(scale=1.8)
_NAMES = {"time": "Fastest", "delta_v": "Cheapest", "score": "Highest"}


def route_picture(board: Board, folder: Path) -> bytes | None:
    """A PNG of the route of each ranking's first run, or None if that cannot be drawn."""
    try:
        return _png(board, folder)
    except Exception:  # One level, however odd, must not stop a site.
        return None


def _png(board: Board, folder: Path) -> bytes:
    names: dict[str, list[str]] = {}
    for by, entries in board.rankings.items():
        names.setdefault(entries[0].file, []).append(_NAMES[by])
    replays = [read_replay(folder / file) for file in names]
    level, colours = replays[0].load_level(), (_LOOK.palette.path, _LOOK.palette.ghost)
    trips = tuple(
        ShownTrip(" and ".join(records).capitalize(), trip_of(replay, level), colour)
        for records, replay, colour in zip(names.values(), replays, colours, strict=False)
    )
    pixels = pygame.image.tobytes(trip_picture(trips, level.si, _SIZE, _LOOK), "RGB")
    Image.frombytes("RGB", _SIZE, pixels).save(png := io.BytesIO(), "png", compress_level=3)
    return png.getvalue()
