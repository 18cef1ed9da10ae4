"""Where the bundled data and the player's data are, in a checkout and when installed."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED = (PACKAGE / "_data").is_dir()
_DATA = PACKAGE / "_data" if _INSTALLED else PACKAGE.parent

LEVELS = _DATA / "levels"
ASSETS = _DATA / "assets"


def saves() -> Path:
    """The folder of the player's data. It may not exist yet."""
    if chosen := os.environ.get("TWOBURN_SAVES"):
        return Path(chosen)
    if _INSTALLED:
        return platformdirs.user_data_path("twoburn", appauthor=False)
    return _DATA / "saves"


def cache() -> Path:
    """The folder of things that can be made again. It may not exist yet."""
    if chosen := os.environ.get("TWOBURN_CACHE"):
        return Path(chosen)
    return platformdirs.user_cache_path("twoburn", appauthor=False)
