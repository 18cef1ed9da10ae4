"""Grades the burns of an attempt, and shows them on a page of its result."""

from functools import partial

from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.pilot.computer.grades import Grader
from game.render.computer.grades import draw_grades
from game.render.ui.figures import Figures
from game.sim.command import Command
from game.sim.stepping import mission_of


class Grading(AddOn):
    def start(self) -> None:
        self._grader = Grader(self.flight.level.time_scale)

    def steer(self, command: Command) -> Command:
        self._before = self.flight.cockpit.readout, self.flight.cockpit.cue
        return command

    def ticked(self, command: Command) -> None:
        self._grader.see(*self._before, self.flight.cockpit.readout)

    def finish(self, report: ResultReport) -> None:
        level, grades = self.flight.level, self._grader.grades
        # A score attack grades its deliveries as they come.
        if grades and not mission_of(self.flight.world).score_attack:
            won = self.flight.cockpit.readout.outcome == "won"
            page = partial(draw_grades, grades, Figures(level.si), level.time_scale, won)
            report.pages["Burns"] = page
