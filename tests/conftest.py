import os

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Every test gets an empty folder of player data."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("TWOBURN_SAVES", str(folder))
    return folder
