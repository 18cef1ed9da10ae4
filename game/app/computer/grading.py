"""Grades the burns of an attempt, and shows them beside its result."""

from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultScreen
from game.pilot.computer.grades import Grader
from game.render.computer.grades import draw_grades
from game.render.ui.figures import Figures
from game.render.widgets import Ui
from game.sim.command import Command
from game.sim.stepping import mission_of


class Grading(AddOn):
    def start(self) -> None:
        self._grader = Grader()

    def steer(self, command: Command) -> Command:
        self._before = self.flight.cockpit.readout, self.flight.cockpit.cue
        return command

    def ticked(self, command: Command) -> None:
        self._grader.see(*self._before, self.flight.cockpit.readout)

    def draw(self, ui: Ui) -> None:
        level, grades = self.flight.level, self._grader.grades
        endless = mission_of(
            self.flight.world
        ).score_attack  # Its deliveries are graded as they come.
        if grades and not endless and isinstance(self.app.scene, ResultScreen):
            won = self.flight.cockpit.readout.outcome == "won"
            draw_grades(ui, grades, Figures(level.si), level.time_scale, won)
