"""The guide: textbook rules where a rehearsal shows that they win, else a searched plan."""

from dataclasses import replace
from functools import partial

from game.orbit.vectors import ZERO, Vector, dot
from game.pilot.guide.cue import GET_READY, Cue, direction_of
from game.pilot.guide.itinerary import Itinerary
from game.pilot.guide.rehearsal import RehearsalResult, review
from game.pilot.guide.rule_guide import Adviser, RuleGuide
from game.pilot.job import Job, unwatched
from game.pilot.solver.trial import TrialFlight
from game.sim import World
from game.sim.command import Command
from game.sim.readout import Readout
from game.sim.stepping import mission_of

_SLICE = 0.005  # s of each frame, for a search in the background
_LEAD = 1.5  # seconds at 1x by which a plan that is made in the background starts ahead


class Guide(RuleGuide):
    """Whenever the ship leaves the course that it knew, it reviews the way from the real state.

    It does so only while it is `leading`. In the `background`, a review goes on in `think`, and
    the cue says that it is `thinking`; otherwise the cue waits for the answer.
    """

    def __init__(
        self,
        acceleration: float,
        route: Adviser,
        refuels: bool,
        world: World | None = None,
        background: bool = False,
    ) -> None:
        super().__init__(acceleration, route, refuels)
        self.leading = True
        endless = world is None or mission_of(world).score_attack is not None
        self._world, self._background = None if endless else world, background
        self._verdict = RehearsalResult()
        self._reviewed: object = None  # the course that the verdict, or the job, is about
        self._job: Job[RehearsalResult] | None = None
        self._lead = _LEAD

    def think(self) -> bool:
        """Give a review one frame's share of work. True if the cue may have changed."""
        if self._job is None:
            return False
        searching = self._job.progress > 0
        if not self._job.run(_SLICE):
            return searching != (self._job.progress > 0)
        self._verdict, self._job = self._job.result, None
        if self._world and (plan := self._verdict.itinerary) and plan.overdue(self._world):
            self._verdict, self._reviewed, self._lead = RehearsalResult(), None, 2 * self._lead
        return True

    def steer(self, throttle: Vector, pointed: bool) -> Command | None:
        """While a searched burn is due, its key flies it. A `pointed` ship has only a throttle.

        The Command's warp is the most base ticks for which it may be held.
        """
        plan, world = self._itinerary, self._world
        if plan is None or world is None or (burn := plan.burn) is None:
            return None
        held = throttle[0] if pointed else dot(throttle, direction_of(burn.action))
        early = min(GET_READY * world.settings.time_scale, 0.1 * burn.pace)
        if held <= 0 or world.time < burn.start - early:
            return None
        return plan.push(world, held)

    @property
    def _itinerary(self) -> Itinerary | None:
        return self._verdict.itinerary if self.leading and not self.advised else None

    def cue(self, readout: Readout) -> Cue:
        world = self._world
        if world is None or not self.leading or readout.outcome != "flying" or not readout.open:
            return super().cue(readout)
        plan = self._verdict.itinerary
        if plan and plan.follows(world, readout) and not any(a(readout) for a in self.advisers):
            self.advised = False
            return self._stamped(readout, plan.cue(world, readout))
        if plan:
            self._verdict, self._reviewed = replace(self._verdict, itinerary=None), None
        cue = super().cue(readout)
        if self.advised or readout.thrust != ZERO:
            self._job, self._reviewed = None, None
            return cue
        if self._reviewed != readout.path.version:
            self._reviewed = readout.path.version
            self._review(world, plan)
            if plan := self._verdict.itinerary:
                return self._stamped(readout, plan.cue(world, readout))
        if self._job and (self._job.progress > 0 or self._verdict.searched):
            return self._stamped(readout, Cue(thinking=True))
        if self._verdict.runs_dry and cue.action:
            return replace(cue, affordable=False)
        if self._verdict.hopeless_at is not None and cue.phase != "danger":
            return self._stamped(readout, Cue())  # The rules are known to lead nowhere.
        return cue

    def _review(self, world: World, old: Itinerary | None) -> None:
        lead = self._lead * world.settings.time_scale * (self._background and world.ticks > 0)
        rest = old.rest(world) if old else ()
        work = partial(review, TrialFlight.copy_of(world), rest, lead, self._verdict)
        if self._background:
            self._job = Job(work)
        else:
            self._verdict = work(unwatched)
