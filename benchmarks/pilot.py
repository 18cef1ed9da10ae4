"""How often the machine pilot with human timing wins each mission, following only the prompts."""

import statistics

from game.level.catalogue import packs
from game.runs.medals import medals_of
from scripts.scripted_pilot import fly_by_prompts

RUNS = 20


def main() -> None:
    print(
        f"{'':24}{'Won':>7}{'Median s':>10}{'Best s':>8}{'Gold s':>8}{'Best dv':>10}{'Gold dv':>10}"
    )
    for entry in (entry for pack in packs() for entry in pack.entries):
        worlds = (fly_by_prompts(entry.level, seed, patience=150) for seed in range(RUNS))
        won = [world for world in worlds if world.mission.outcome == "won"]
        line = f"{entry.name:24}{len(won):4}/{RUNS}"
        if won:
            seconds = [world.ticks / 60 for world in won]
            least = min(world.path(world.mission.ship).spent(world.time) for world in won)
            medals = medals_of(entry.level)
            line += f"{statistics.median(seconds):10.1f}{min(seconds):8.1f}"
            line += f"{medals.time.get('gold', 0):8.1f}"
            line += f"{least:10.5g}{medals.delta_v.get('gold', 0):10.5g}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
