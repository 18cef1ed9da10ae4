"""Finds the pictures that a level names for its bodies' surfaces."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.jsonc import quoted
from game.level.files import is_file, named_file
from game.level.problems import Node

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 4096  # pixels
SUFFIXES = (".png", ".jpg", ".jpeg")


def find_pictures(bodies: Mapping[str, Node], files: list[Path]) -> dict[str, Path]:
    """Each body's picture, if it can be shown. Those named are added to the level's `files`.

    A level with no files, as in a replay, has no pictures, and its bodies are painted instead.
    """
    pictures = {}
    for name, body in bodies.items() if files else ():
        node = body["appearance"]["picture"]
        if not isinstance(node.value, str) or not node.value.strip() or node.spoiled:
            continue
        file = named_file(node, Path(node.document.file).parent, SUFFIXES, if_absent="warning")
        if file is not None and file not in files:
            files.append(file)
        if file is not None and is_file(file):
            try:
                with open_picture(file):
                    pictures[name] = file
            except ValueError as error:
                node.warn(f"{quoted(node.value)} {error} The body is painted instead.")
    return pictures


@contextmanager
def open_picture(file: Path) -> Iterator["Image"]:
    """A PNG or JPEG within the limit, with only its header read. Raises ValueError."""
    from PIL import Image  # Most levels have no picture, and need not wait for this.

    too_large = f"is over {MAX_SIDE} pixels on a side. Scale it down."
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(file, formats=("PNG", "JPEG"))
        with picture:
            if max(picture.size) <= MAX_SIDE:
                yield picture
                return
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError):  # Pillow raises all three for a damaged file.
        raise ValueError("is not a PNG or JPEG picture, or is damaged.") from None
    raise ValueError(too_large)
