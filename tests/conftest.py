import os

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Every test gets an empty folder of player data."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("TWOBURN_SAVES", str(folder))
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With TWOBURN_NO_SKIPS set, only the absence of the outside data may skip a test."""
    report = yield
    excused = "outside data" in str(report.longrepr)
    if report.skipped and os.environ.get("TWOBURN_NO_SKIPS") and not excused:
        report.outcome = "failed"
    return report
