import json
from dataclasses import replace

import pytest


@pytest.fixture
def fly(start, tmp_path):
    """Opens the game on a level's document, with the timer not yet started."""

    def fly(document, **settings):
        path = tmp_path / "trial.json"
        path.write_text(json.dumps(document))
        player = start(path)
        player.app.settings = replace(player.app.settings, **settings)
        player.scene.restart()
        player.flight = player.scene
        return player

    return fly
