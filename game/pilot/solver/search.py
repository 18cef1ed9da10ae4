"""A depth-first search through moves, which backs up when one fails or costs too much."""

import math
from collections.abc import Iterator

from game.pilot.solver.gravity_assists import assist_moves
from game.pilot.solver.moves import coasting_move, focus_of, moves_from
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.bodies import hosts
from game.planning.numerics import BREAKDOWN
from game.planning.style import SearchStyle
from game.sim.physics.trajectory import OverBudget

_MOST_STEPS = 9  # toward one objective
# In the units of a Budget: after so much, a move is given up; and a round that meets no objective.
_MOVE_WORK = 1_200_000
_STEP_WORK = 2_500_000
_MOST_TRIES = 8  # from one situation
_WORTH_A_TRY = 0.99  # a move is tried after a win if its estimate is under this share of the cost


class Search:
    """`best` is the winning flight that needs the least fuel, whether or not the tank holds it.

    `furthest` is the flight that met the most objectives, and `wreck` the first one lost to a
    hazard.
    """

    def __init__(self, start: TrialFlight, tank: float) -> None:
        self.tank = tank
        self.best: TrialFlight | None = None
        self.furthest = start
        self.wreck: TrialFlight | None = None

    @property
    def won(self) -> bool:
        return self.best is not None and self.best.need <= self.tank

    def run(self, start: TrialFlight, style: SearchStyle, work: float) -> None:
        """Search until no move promises better, or about `work` has gone on second thoughts."""
        budget = start.world.budget
        stop, patience = math.inf, budget.used + _STEP_WORK * _crowding(start)
        wins: list[TrialFlight] = []
        self._note(start, wins)
        stack = [(start, 0, self._options(start, style, wins))] if start.flying else []
        while stack and budget.used < min(stop, patience):
            parent, steps, options = stack[-1]
            flight = next(options, None)
            if flight is None:
                stack.pop()
            else:
                self._note(flight, wins)
                steps = 0 if flight.mission.progress > parent.mission.progress else steps + 1
                if not steps:
                    patience = budget.used + _STEP_WORK * _crowding(start)
                beaten = self.best is not None and flight.need >= self.best.need
                if flight.flying and steps < _MOST_STEPS and not beaten:
                    stack.append((flight, steps, self._options(flight, style, wins)))
                    continue
            stop = min(stop, budget.used + work)
            if self.won:
                stop = min(stop, budget.used + work / 3)

    def _note(self, flight: TrialFlight, wins: list[TrialFlight]) -> None:
        if flight.mission.progress > self.furthest.mission.progress:
            self.furthest = flight
            if flight.need <= self.tank and not self.won:  # A long mission may take longer.
                budget = flight.world.budget
                budget.limit = max(budget.limit, budget.used + _STEP_WORK)
        if flight.mission.outcome == "won":
            wins.append(flight)
            if self.best is None or flight.need < self.best.need:
                self.best = flight

    def _options(
        self, flight: TrialFlight, style: SearchStyle, wins: list[TrialFlight]
    ) -> Iterator[TrialFlight]:
        """The flights that each move leads to. It hears of the wins that follow from them."""
        situation, heard = Situation(flight, style), len(wins)
        focus = focus_of(situation)
        coasted, outside = coasting_move(situation), _seen_out(situation, focus)
        for move in self._assists(situation, focus, coasted):
            yield from filter(None, [_tried(move, flight)])
            if self.won and style.hurried:
                return
        # From outside the sphere, the next flyby can still be aimed.
        for free in filter(None, (outside, coasted) if situation.goals[1:] else (coasted, outside)):
            yield free
            if self.won and (style.hurried or (free is coasted and not focus)):
                return
        if self.wreck is None and situation.lost < math.inf:
            self.wreck = situation.coasted(situation.lost)
        if situation.acceleration <= 0:
            return
        moves = [move for move in moves_from(situation, focus) if move.estimate or not outside]
        if not moves and focus:
            moves = moves_from(situation, focus := 0)
        for move in moves[:_MOST_TRIES]:
            if self.won and style.hurried:
                return  # Its estimates count time too, so the first win is the best.
            if wins[heard:]:
                at = flight.mission.progress + focus
                cost = min(win.costs[min(at, len(win.costs) - 1)] for win in wins[heard:])
                if move.estimate > (_WORTH_A_TRY if self.won else 1.1) * (cost - flight.spent):
                    return
            if (after := _tried(move, flight)) is not None:
                yield after

    def _assists(self, situation: Situation, focus: int, coasted: TrialFlight | None) -> list[Move]:
        """Those that promise a better win. A flyby that the coast makes may still need aiming."""
        if situation.acceleration <= 0:
            return []
        if coasted and (not coasted.flying or coasting_move(Situation(coasted, situation.style))):
            return []
        spare = min(self.tank, self.best.need if self.best else math.inf) - situation.flight.need
        return [move for move in assist_moves(situation, focus) if move.estimate < spare]


def _seen_out(situation: Situation, focus: int) -> TrialFlight | None:
    """The flight as it coasts out of a sphere in which it has nothing left to do."""
    legs, choices = situation.legs, situation.flight.mission.open
    goals = choices if len(choices) > 1 else situation.goals[focus : focus + 1]
    needed = any(situation.primary in hosts(situation.rails, goal.centre) for goal in goals)
    if not legs or legs[0].ending != "leave" or needed:
        return None
    return situation.coasted(legs[0].end)


def _crowding(flight: TrialFlight) -> float:
    """The factor on work limits where many bodies pull, since every step then costs more."""
    return min(max(flight.world.rails.pulling / 8, 1.0), 2.5)


def _tried(move: Move, flight: TrialFlight) -> TrialFlight | None:
    budget = flight.world.budget
    limit = budget.limit
    budget.limit = min(limit, budget.used + _MOVE_WORK * _crowding(flight))
    try:
        return move.fly()
    except OverBudget:
        if budget.used > limit:
            raise
        return None
    except BREAKDOWN:
        return None
    finally:
        budget.limit = limit
