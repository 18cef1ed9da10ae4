"""A depth-first search through moves, which backs up when one fails or costs too much."""

import math
from collections.abc import Iterator

from game.pilot.solver.assists import assist_moves
from game.pilot.solver.moves import coasting_move, focus_of, moves_from
from game.pilot.solver.situation import Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.style import SearchStyle

_MOST_STEPS = 9  # toward one objective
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
        stop = math.inf
        wins: list[TrialFlight] = []
        self._note(start, wins)
        stack = [(start, 0, self._options(start, style, wins))] if start.flying else []
        while stack and budget.used < stop:
            parent, steps, options = stack[-1]
            flight = next(options, None)
            if flight is None:
                stack.pop()
            else:
                self._note(flight, wins)
                steps = 0 if flight.mission.progress > parent.mission.progress else steps + 1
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
        if coasted := coasting_move(situation):
            yield coasted
            if self.won and not focus:
                return
        if self.wreck is None and situation.lost < math.inf:
            self.wreck = flight.fork()
            self.wreck.coast_to(situation.lost + flight.tick)
        if situation.acceleration <= 0:
            return
        moves = moves_from(situation, focus)
        if not moves and focus:
            moves = moves_from(situation, focus := 0)
        assists = assist_moves(situation, focus)
        # Their estimates cover more objectives, so they cannot be sorted in with the others.
        fit = [move for move in assists if flight.need + move.estimate < self.tank]
        for move in (*fit, *moves[:_MOST_TRIES], *assists[len(fit) : 1]):
            if self.won and style.hurried:
                return  # Its estimates count time too, so the first win is the best.
            if wins[heard:]:
                at = flight.mission.progress + focus
                cost = min(win.costs[min(at, len(win.costs) - 1)] for win in wins[heard:])
                cost -= flight.spent
                if move.estimate > (_WORTH_A_TRY if self.won else 1.1) * cost:
                    return
            if (after := move.fly()) is not None:
                yield after
