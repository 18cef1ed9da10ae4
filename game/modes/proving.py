"""Writes the machine-flown replays that stand beside a level."""

from game.level import Level
from game.pilot.demonstration import demonstrate
from game.runs.medals import proof_of, proof_path
from game.runs.recorder import record
from game.runs.replay import write_replay
from game.runs.verify import verify


def prove_level(level: Level) -> str:
    """Write the proof of a level that has a file, and say how it went. Raises UserError."""
    path, old = proof_path(level), proof_of(level)
    assert path is not None
    if old and old.pilot == "player" and verify(old).ok:
        return f"kept the proof that a player flew. Delete {path} to replace it."
    proof = record(level, demonstrate(level))
    write_replay(path, proof)
    spent = f"{proof.result.delta_v:,.0f} m/s" if level.si else f"{proof.result.delta_v:.4g}"
    return f"won in {proof.result.seconds:.2f} s with {spent} of delta-v."
