"""The porkchop plot from Earth to Mars: solved, and then on the screen at 1920 by 1080."""

import os
import tempfile
import time
import timeit
from pathlib import Path

LEVEL = Path(__file__).parent.parent / "tests" / "pilot" / "computer" / "mars.json"


def main() -> None:
    with tempfile.TemporaryDirectory() as saves:
        os.environ |= {
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "TWOBURN_SAVES": saves,
        }
        measure()


def measure() -> None:
    from game.app.computer.windows import KERNELS
    from game.app.launch import open_game
    from game.level import load_level
    from game.pilot.computer.porkchop import SIDE, Porkchop, trip_to

    app = open_game(load_level(LEVEL))
    app.window.native.size = (1920, 1080)
    app.kernels().wait()
    app.kernels(KERNELS).wait()
    app.advance([], 0)
    app.perform("nodes")
    app.advance([], 1)
    computer = app.scene.editor.computer
    trip = trip_to(computer.cockpit.world, computer.cockpit.readout, computer.target)

    frames = []
    for _ in range(7):
        began = time.perf_counter()
        app.perform("porkchop")
        app.advance([], 0)
        frames.append(time.perf_counter() - began)
        app.perform("back")
    solved = min(timeit.repeat(lambda: Porkchop(trip), number=1, repeat=7))
    print(f"{SIDE} by {SIDE} transfers solved and priced: {solved * 1000:.0f} ms")
    width, height = app.window.surface.size
    first, best = frames[0] * 1000, min(frames) * 1000
    print(
        f"From the key to the drawn frame, {width} by {height}: {first:.0f} ms, then {best:.0f} ms"
    )

    app.perform("porkchop")
    began = time.perf_counter()
    app.perform("confirm")
    while "Working" in app.scene.caption:
        app.advance([], 0, draw=False)
    print(f"From a click to its corrected node: {(time.perf_counter() - began) * 1000:.0f} ms")
    app.close()


if __name__ == "__main__":
    main()
