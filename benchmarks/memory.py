"""The game's peak memory over an hour of play, through every mission and system in turn."""

import itertools
import sys
from collections.abc import Iterator

from benchmarks._player import Player, playing
from game.level import catalogue

MINUTES = (10, 20, 30, 40, 50, 60)
LONGEST_VISIT = 30 * 60  # frames in one level
FRAMES_PER_PICTURE = 10  # Drawing them all would take a quarter of an hour.


def play_on(player: Player) -> Iterator[None]:
    """Every mission and system in turn, for ever, looking around in each. Yields each frame."""
    entries = [entry for pack in catalogue.packs() for entry in pack.entries]
    for entry in itertools.cycle([*catalogue.systems(), *entries]):
        flight = player.fly(entry.level)
        for frame in range(LONGEST_VISIT):
            if player.app.scene is not flight:
                break
            player.obey(flight)
            if frame % 180 == 179:
                player.tap("focus")
            yield
        player.hold(None)
        for _ in range(120):  # on the result,
            yield
        player.app.unwind_to(player.app.scenes[0])
        player.tap("right")
        for _ in range(120):  # and in the menu
            yield


def main() -> None:
    if sys.platform == "win32":
        print("Windows has no count of peak memory.")
        return
    import resource

    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    print(f"{'Minutes of play':22}" + "".join(f"{minutes:>7}" for minutes in MINUTES))
    print(f"{'Peak memory, MB':22}", end="", flush=True)
    with playing() as player:
        for frame, _ in enumerate(itertools.islice(play_on(player), 3600 * MINUTES[-1]), 1):
            player.frame(draw=frame % FRAMES_PER_PICTURE == 0)
            if frame / 3600 in MINUTES:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_megabyte
                print(f"{peak:>7.0f}", end="", flush=True)
    print()


if __name__ == "__main__":
    main()
