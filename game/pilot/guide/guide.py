"""The guide: textbook rules where a rehearsal shows that they win, else a searched plan."""

from dataclasses import replace
from functools import partial

from game.orbit.vectors import ZERO, Vector, dot
from game.pilot.guide.cue import Cue, direction_of
from game.pilot.guide.cued_plan import CuedPlan
from game.pilot.guide.rehearsal import RehearsalResult, plainly_won_by_the_rules, review
from game.pilot.guide.route import Route
from game.pilot.guide.rule_guide import RuleGuide, no_advice
from game.pilot.job import Job, unwatched
from game.pilot.solver.trial import TrialFlight
from game.sim import World
from game.sim.command import Command
from game.sim.readout import Readout
from game.sim.stepping import mission_of

# Seconds of each frame for a review in the background, and for one that the pilot waits for.
_SLICE, _AWAITED_SLICE = 0.005, 0.02
_LEAD = 1.5  # seconds at 1x by which a plan that is made in the background starts ahead


class Guide(RuleGuide):
    """Whenever the ship leaves the course that it knew, it reviews the way from the real state.

    It does so only while it is `leading`. In the `background`, a review goes on in `think`, and
    the cue says that it is `thinking`; otherwise the cue waits for the answer.
    """

    def __init__(
        self,
        acceleration: float,
        route: Route,
        refuels: bool,
        world: World | None = None,
        background: bool = False,
    ) -> None:
        endless = world is None or mission_of(world).score_attack is not None
        # A route that leaves no time between its burns is flown as a searched plan is.
        self._close_route = route.burns if route.is_close and not endless else ()
        super().__init__(acceleration, no_advice if self._close_route else route, refuels)
        self.leading = True
        self._world, self._background = None if endless else world, background
        self._verdict = RehearsalResult()
        self._reviewed: object = None  # the course that the verdict, or the job, is about
        self._job: Job[RehearsalResult] | None = None
        self._lead = _LEAD
        self._awaited = False

    def think(self) -> bool:
        """Give a review one frame's share of work. True if the cue may have changed."""
        if self._job is None:
            return False
        searching = self._job.progress > 0
        if not self._job.run(_AWAITED_SLICE if self._awaited else _SLICE):
            return searching != (self._job.progress > 0)
        self._verdict, self._job = self._job.result, None
        if self._world and (plan := self._verdict.plan) and plan.overdue(self._world):
            self._verdict, self._reviewed, self._lead = RehearsalResult(), None, 2 * self._lead
        return True

    def steer(self, throttle: Vector, pointed: bool) -> Command | None:
        """While a searched burn is due, its key flies it. A `pointed` ship has only a throttle.

        The Command's warp is the most base ticks for which it may be held.
        """
        plan, world = self._plan, self._world
        if plan is None or world is None or (burn := plan.burn) is None:
            return None
        held = throttle[0] if pointed else dot(throttle, direction_of(burn.action))
        return plan.push(world, held)

    @property
    def is_sure(self) -> bool:
        """Whether the cues from here have been seen to win."""
        tried = self._verdict.plan is not None or self._verdict.rules_win
        return tried and self._job is None and not self.advised

    @property
    def _plan(self) -> CuedPlan | None:
        return self._verdict.plan if self.leading and not self.advised else None

    def cue(self, readout: Readout) -> Cue:
        world = self._world
        if world is None or not self.leading or readout.outcome != "flying" or not readout.open:
            return super().cue(readout)
        plan = self._verdict.plan
        if plan and plan.follows(world, readout) and not any(a(readout) for a in self.advisers):
            self.advised = False
            return self._stamped(readout, plan.cue(world, readout))
        if plan:
            self._verdict, self._reviewed = replace(self._verdict, plan=None), None
        cue = super().cue(readout)
        if self.advised or readout.thrust != ZERO:
            self._job, self._reviewed = None, None
            return cue
        if self._reviewed != readout.path.version:
            self._reviewed = readout.path.version
            self._review(world, plan)
            if plan := self._verdict.plan:
                return self._stamped(readout, plan.cue(world, readout))
        self._awaited = self._must_wait(readout, cue)
        if self._awaited:
            return self._stamped(readout, Cue(thinking=True))
        if self._verdict.runs_dry and cue.action:
            return replace(cue, affordable=False)
        if self._verdict.hopeless_at is not None and cue.phase != "danger":
            return self._stamped(readout, Cue())  # The rules are known to lead nowhere.
        return cue

    def _must_wait(self, readout: Readout, cue: Cue) -> bool:
        """Whether the rules' cue must wait for the review: no untried rule may spend fuel."""
        if self._job is None:
            return False
        untried = not self._verdict.rules_win and (cue.phase == "burn" or not readout.ticks)
        return untried or self._verdict.searched or self._job.progress > 0

    def _review(self, world: World, old: CuedPlan | None) -> None:
        lead = self._lead * world.settings.time_scale * (self._background and world.ticks > 0)
        rest = old.rest(world) if old else ()
        start = TrialFlight.copy_of(world)
        route = () if start.spent else self._close_route
        work = partial(review, start, rest, route, lead, self._verdict)
        if not self._background:
            self._verdict = work(unwatched)
        elif not (world.ticks or route) and plainly_won_by_the_rules(start):
            self._verdict = RehearsalResult(rules_win=True)  # A lesson is cued in its first frame.
        else:
            self._job = Job(work)
