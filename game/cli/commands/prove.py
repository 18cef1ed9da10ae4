"""`prove`: fly levels, and keep each flight beside its level as the proof."""

from typing import TYPE_CHECKING

import click

from game.errors import UserError

if TYPE_CHECKING:
    from game.level import Level


@click.command("prove")
@click.argument("names", metavar="[LEVEL]...", nargs=-1)
def command(names: tuple[str, ...]) -> None:
    """Write the proof of each LEVEL beside it: by default, of every bundled one.

    A proof is the flight that "Show me" plays and that medals are made from. One that a player
    flew is kept. Exits 1 if a level could not be won.
    """
    from game.level import load_level
    from game.level.catalogue import packs

    failed = False
    for name in names or [entry.name for pack in packs() for entry in pack.entries]:
        try:
            click.echo(f"{name}: {_proved(load_level(name))}")
        except UserError as error:
            click.echo(f"{name}: not proved.\n{error}", err=True)
            failed = True
    if failed:
        raise click.exceptions.Exit(1)


def _proved(level: "Level") -> str:
    from game.pilot.demonstration import demonstrate
    from game.runs.medals import proof_of, proof_path
    from game.runs.recorder import record
    from game.runs.replay import write_replay
    from game.runs.verify import verify

    path, old = proof_path(level), proof_of(level)
    assert path is not None  # It was loaded from a file.
    if old and old.pilot == "player" and verify(old).ok:
        return f"kept the proof that a player flew. Delete {path} to replace it."
    proof = record(level, demonstrate(level))
    write_replay(path, proof)
    spent = f"{proof.result.delta_v:,.0f} m/s" if level.si else f"{proof.result.delta_v:.4g}"
    return f"won in {proof.result.seconds:.2f} s with {spent} of delta-v."
