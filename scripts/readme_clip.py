"""Cuts the README's clip together from the proofs of a few missions.

python -m scripts.readme_clip
"""

from pathlib import Path

from game.app.clips.film import GIF_FPS, ReplayFilm
from game.app.runs.replay_view import ReplayView
from game.gif import writing_gif
from game.level import load_level
from game.render.draw.canvas import Canvas
from game.render.flight.frame import Options
from game.runs.medals import replay_of
from game.sim.components import TICKS_PER_SECOND

CLIP = Path(__file__).parent.parent / "docs" / "images" / "flight.gif"
SIZE = (800, 450)
# A mission, the shares of its proof at which the cut starts and ends, and the cut's seconds.
CUTS = (
    ("geostationary", 0.0, 1.0, 4.5),
    ("slalom", 0.15, 0.33, 1.3),
    ("soft-dock", 0.85, 1.0, 1.0),
    ("touchdown", 0.88, 1.0, 1.4),
)


def main() -> None:
    with writing_gif(CLIP, GIF_FPS) as gif:
        for name, start, end, seconds in CUTS:
            proof = replay_of(level := load_level(name), "proof")
            showing = ReplayView(proof, level, patient=True)
            showing.go_to(start * proof.result.ticks)
            speed = (end - start) * proof.result.ticks / TICKS_PER_SECOND / seconds
            for frame in ReplayFilm(showing, SIZE, seconds + 0.4, speed, Options()).frames(GIF_FPS):
                gif.add(Canvas(frame).pixels)
    print(f"Wrote {CLIP.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
