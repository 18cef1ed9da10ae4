"""After a win: the whole trip beside the author's, and where the time or fuel went."""

import functools

from pygame import FRect

from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.app.runs.recording import Recording
from game.level import Level
from game.render.trip import ShownTrip, draw_trips, gains_text
from game.render.ui import theme
from game.render.widgets import Ui
from game.runs.medals import author_runs, proof_of
from game.runs.replay import Replay
from game.runs.trip import Trip, trip_of

_LINE = 24


class TripPage(AddOn):
    def finish(self, report: ResultReport) -> None:
        level = self.flight.level
        recordings = (add_on for add_on in self.flight.add_ons if isinstance(add_on, Recording))
        finished = next((recording.finished for recording in recordings), None)
        if finished and report.won and finished[1].result.score is None:
            report.pages["Trip"], report.first_page = _Trips(finished[1], level).draw, "Trip"


class _Trips:
    """They are flown again only when they are first drawn."""

    def __init__(self, replay: Replay, level: Level) -> None:
        self._replay, self._level = replay, level

    @functools.cached_property
    def _trips(self) -> dict[str, Trip]:
        runs = author_runs(self._level)
        if not runs and (proof := proof_of(self._level)):
            runs = {"Author": proof}
        runs = {"You": self._replay, **runs}
        return {name: trip_of(run, self._level) for name, run in runs.items()}

    @functools.cached_property
    def _lines(self) -> list[tuple[str, str]]:
        (_, own), *others = self._trips.items()
        told = ((name, gains_text(own, trip, self._level.si)) for name, trip in others)
        # One sentence, as "objective 1. 275 m/s" would read as a number.
        return [
            (name, "; and ".join(line.removesuffix(".") for line in lines) + ".")
            for name, lines in told
            if lines
        ]

    def draw(self, ui: Ui, area: FRect) -> None:
        ink, x, width = ui.palette, area.x + 12, area.w - 24
        colours = dict(zip(self._trips, (ink.path, ink.ghost, ink.target), strict=False))
        rows = [
            (line, colours[name])
            for name, words in self._lines
            for line in ui.lines(f"Against “{name}”: {words}", theme.SMALL, width, 2)
        ]
        picture = FRect(area.topleft, (area.w, area.h - _LINE * len(rows) - 8))
        shown = [ShownTrip(name, trip, colours[name]) for name, trip in self._trips.items()]
        draw_trips(ui, picture, self._level.si, shown)
        for row, (line, colour) in enumerate(rows):
            ui.text(line, (x, picture.bottom + _LINE * (row + 0.5)), theme.SMALL, colour)
