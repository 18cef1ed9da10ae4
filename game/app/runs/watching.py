"""The ways from a flight into the replay viewer."""

from functools import partial

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.app.runs.recording import recording_of
from game.app.runs.viewer import watch
from game.runs.medals import proof_of


class Watching(AddOn):
    """Offers the level's proof as "Show me", and on the result screen the run just flown."""

    def act(self, action: str) -> bool:
        if action == "show_me":
            self._show_me()
        return action == "show_me"

    def pause_choices(self) -> list[Choice]:
        return [Choice("Show me", self._show_me, "show_me")] if proof_of(self.flight.level) else []

    def finish(self, report: ResultReport) -> None:
        if not report.won:
            report.choices += self.pause_choices()
        if finished := recording_of(self.flight).finished:
            again = partial(watch, self.app, finished[1], self.flight.level)
            report.choices.insert(0, Choice("Watch the replay", again))

    def _show_me(self) -> None:
        if proof := proof_of(self.flight.level):
            self.flight.interrupt()
            watch(self.app, proof, self.flight.level)
        else:
            self.app.notify("This level comes with no proof to show")
