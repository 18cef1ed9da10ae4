"""What a keyboard can command: the throttle keys, and coasts flown with the warp keys."""

import functools
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby, product

from game.pilot.warp import WarpControl, highest_next
from game.sim.command import FULL, Command, Held

SHORTEST = 4  # ticks: no press of a key, and no gap between two, is shorter
FINE_RATIO = 10  # full throttle over that with the Fine key held

COAST = Command()
# Each axis's throttle with one, two and three keys held. The cockpit keeps two figures.
SHARES = (FULL, 700_000, 570_000)

_DIRECT_RUNGS = 9  # The digit keys choose these lowest rungs of the warp ladder.
_MOST_DROPS = 3  # of the warp, in one coast


def pressed(prograde: int, radial: int, normal: int) -> Command:
    """Full throttle with these keys held. Each axis is -1, 0 or 1."""
    share = SHARES[abs(prograde) + abs(radial) + abs(normal) - 1]
    return Command(prograde * share, radial * share, normal * share)


def fine(command: Command) -> Command:
    """The same keys, with Fine held too."""
    prograde, radial, normal = (part // FINE_RATIO for part in command[:3])
    return Command(prograde, radial, normal)


def near_ground(east: int, up: int) -> Command:
    """Full throttle with these keys held, where they push along the ground's axes."""
    return pressed(east, up, 0)._replace(surface=True)


LIFTS = tuple(near_ground(*keys) for keys in ((0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)))
BURNS = tuple(pressed(*keys) for keys in product((1, 0, -1), repeat=3) if any(keys))
FINE_BURNS = tuple(map(fine, BURNS))


def neighbours(command: Command) -> list[Command]:
    """The burns with one key more, or one fewer."""
    signs = [(part > 0) - (part < 0) for part in command[:3]]
    changed = ([*signs[:at], signs[at] + by, *signs[at + 1 :]] for at in range(3) for by in (1, -1))
    return [pressed(*keys) for keys in changed if max(map(abs, keys)) == 1]


def by_keys(held: Iterable[Held]) -> bool:
    """Whether keys give these throttles, changing no faster than `SHORTEST` allows."""
    runs = [
        (throttle, sum(ticks for _, ticks in run))
        for throttle, run in groupby(held, key=lambda one: one[0]._replace(warp=1))
    ]
    if runs and runs[-1][0] == COAST:  # The last release is never followed by a press.
        runs.pop()
    known = (COAST, *BURNS, *FINE_BURNS, *LIFTS)
    return all(throttle in known and ticks >= SHORTEST for throttle, ticks in runs)


def coast_ticks(length: float, top: int, previous: int | None) -> float:
    """The ticks that a coast of so many base ticks takes at top warp, as a smooth function.

    The warp ramps up from the `previous` tick's. With none, at a flight's start, it need not.
    """
    covered = _ramp(top, previous)[1]
    if length >= covered[-1] or len(covered) == 1:
        return len(covered) - 1 + (length - covered[-1]) / top
    tick = max(bisect_left(covered, length), 1)
    return tick - (covered[tick] - length) / (covered[tick] - covered[tick - 1])


def coasts_near(
    length: float, top: int, previous: int | None, shortest: int = SHORTEST
) -> list[list[Held]]:
    """Ways to coast about so many base ticks by the warp keys, from quickest to nearest.

    The first rung is chosen beforehand. Each later one is a single press away.
    """
    ladder = WarpControl(top, top).steps
    wanted = max(round(length), shortest)
    starts = [rung for rung in ladder if rung * shortest <= wanted][-5:]
    ways: list[list[Held]] = []
    for start in starts:
        below = [rung for rung in ladder if rung < start]
        reachable = sorted({*below[:_DIRECT_RUNGS], *below[-1:]}, reverse=True)
        for drops in range(_MOST_DROPS + 1):
            for rungs in combinations(reachable, drops):
                ways += _descents(wanted, (start, *rungs), previous, shortest)
    kept: list[list[Held]] = []
    nearest = float("inf")
    for _, error, way in sorted((ticks_of(w), abs(base_ticks_of(w) - wanted), w) for w in ways):
        if error < nearest / 3:
            kept.append(way)
            nearest = error
    return kept


def coast_for(ticks: int, top: int, previous: int | None) -> list[Held]:
    """So many ticks with the top warp chosen."""
    ramp = _ramp(top, previous)[0][:ticks]
    held = [(Command(warp=warp), 1) for warp in ramp]
    return held + [(Command(warp=top), ticks - len(ramp))] * (ticks > len(ramp))


def holding(keys: Command, coast: Iterable[Held]) -> list[Held]:
    """The warps of a coast, with keys held through it."""
    return [(keys._replace(warp=command.warp), ticks) for command, ticks in coast]


def ticks_of(held: Iterable[Held]) -> int:
    return sum(ticks for _, ticks in held)


def base_ticks_of(held: Iterable[Held]) -> int:
    return sum(command.warp * ticks for command, ticks in held)


def _descents(
    wanted: int, warps: tuple[int, ...], previous: int | None, shortest: int
) -> Iterator[list[Held]]:
    """A coast at each of `warps` in turn, if they fit. At one warp: just short, and just long."""
    start, *rungs = warps
    reserve = shortest * sum(rungs)
    ticks = int(coast_ticks(max(wanted - reserve, 0), start, previous))
    if not rungs:
        yield from (coast_for(max(ticks + more, shortest), start, previous) for more in (0, 1))
        return
    way = coast_for(ticks, start, previous)
    if ticks < shortest or way[-1][0].warp < rungs[0]:
        return
    left = wanted - base_ticks_of(way)
    for rung in rungs:
        reserve -= shortest * rung
        ticks = (left - reserve + (0 if reserve else rung // 2)) // rung
        way.append((Command(warp=rung), ticks))
        left -= rung * ticks
    yield way


@functools.cache
def _ramp(top: int, previous: int | None) -> tuple[list[int], list[int]]:
    """The warps on the way up to `top`, and the base ticks covered after 0, 1, 2... of them."""
    warps, covered = [], [0]
    warp = highest_next(previous, top, burning=False)
    while warp < top:
        warps.append(warp)
        covered.append(covered[-1] + warp)
        warp = highest_next(warp, top, burning=False)
    return warps, covered
