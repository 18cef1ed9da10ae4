"""How much computing a tick may take in the window, before its level is given up as unflyable."""

from game.sim import World

WORK_PER_TICK = 5_000_000  # in the units of a Budget


def allow_ticks(world: World, ticks: int = 1) -> None:
    """Let the world's budget cover so many ticks from now, whatever it has used."""
    world.budget.limit = world.budget.used + ticks * WORK_PER_TICK
