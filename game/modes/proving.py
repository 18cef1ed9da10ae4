"""The machine-flown replays that stand beside a level: its proof, and the flights to beat."""

import functools
from collections.abc import Iterator

from game.level import Level
from game.pilot.demonstration import demonstrate, eased
from game.pilot.optimiser import WORK, Criterion, FlightStage, optimise, other_routes, sooner_routes
from game.pilot.solver import NoSolution, solve
from game.runs.medals import AuthorFlight, medals_from, proof_of, replay_of, replay_path
from game.runs.recorder import record
from game.runs.replay import Replay, write_replay
from game.runs.verify import verify
from game.sim.command import Held

_LONGEST_PROOF = 90.0  # s. The solver's flight is not shown to a learner if it waits longer.


def prove_level(level: Level) -> str:
    """Write the proof of a level that has a file, and say how it went. Raises UserError."""
    if _players(level, "proof"):
        return f"kept the proof that a player flew. Delete {replay_path(level)} to replace it."
    proof = record(level, demonstrate(level))
    if solved := _solved(level):
        thrifty = record(level, eased(solved, level.max_warp))
        spent, result = proof.result.delta_v, thrifty.result
        wasteful = spent > medals_from(result, result).delta_v["silver"]
        if wasteful and result.outcome == "won" and result.seconds <= _LONGEST_PROOF:
            proof = thrifty
    return f"won in {_kept(level, 'proof', proof)}."


def set_medals(level: Level) -> Iterator[str]:
    """Write the fast and the cheap replay of a level that has a proof, with a line about each."""
    proof = proof_of(level)
    assert proof is not None
    for aim, found in author_flights(level, proof).items():
        if _players(level, aim):
            yield f"{aim}: kept the flight that a player flew."
        elif found:
            yield f"{aim}: {_kept(level, aim, found)}."
        else:
            yield f"{aim}: no flight by keys was found, so the proof sets this medal."


def author_flights(level: Level, proof: Replay, work: int = WORK) -> dict[Criterion, Replay | None]:
    """The fastest and the cheapest wins found that keys could fly."""
    seeds = [held for held in (proof.held, _solved(level)) if held]
    if work >= WORK:  # A short search has no time for more seeds.
        for more in (other_routes, sooner_routes):
            seeds += list(more(FlightStage(level), seeds))
    fast, cheap = optimise(level, "fast", seeds, work), optimise(level, "cheap", seeds, work)
    wins = [flight for flight in (fast, cheap) if flight]
    if fast and (not cheap or fast.delta_v < cheap.delta_v):  # It has found a better route.
        wins += filter(None, [optimise(level, "cheap", [fast.held], work // 2)])
    aims: tuple[Criterion, ...] = ("fast", "cheap")
    best = {aim: min(wins, key=lambda flight: flight.cost(aim), default=None) for aim in aims}
    return {aim: record(level, flight.held) if flight else None for aim, flight in best.items()}


@functools.lru_cache(maxsize=1)
def _solved(level: Level) -> list[Held] | None:
    try:
        return solve(level).commands
    except NoSolution:
        return None


def _players(level: Level, flight: AuthorFlight) -> bool:
    """Whether a sound replay that a player flew stands in this place."""
    old = replay_of(level, flight)
    return old is not None and old.pilot == "player" and verify(old).ok


def _kept(level: Level, flight: AuthorFlight, replay: Replay) -> str:
    path, result = replay_path(level, flight), replay.result
    assert path is not None
    write_replay(path, replay)
    spent = f"{result.delta_v:,.0f} m/s" if level.si else f"{result.delta_v:.4g}"
    return f"{result.seconds:.2f} s with {spent} of delta-v"
