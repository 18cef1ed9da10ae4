"""Daily: one mission for each date, the same on every machine."""

import itertools
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, date, datetime
from typing import Any

from game.errors import UserError
from game.level import Level, level_from_document
from game.modes.generator import generate, spaceflight
from game.modes.looks import any_look
from game.modes.proving import author_flights
from game.pilot.demonstration import demonstrate
from game.pilot.solver import NoSolution
from game.runs.medals import medals_from
from game.runs.recorder import record
from game.runs.replay import Replay
from game.sim.dice import Dice

# From Monday. These are the kinds that a person can fly by the prompts.
WEEK = ("elliptic", "phasing", "chain", "rendezvous", "circumbinary", "to moon", "homecoming")
# From this Monday on, a fortnight that also has ground, air and choices takes its place.
SPACEFLIGHT_FROM = date(2027, 1, 11)
FORTNIGHT = (
    "any order", "landing", "rendezvous", "aerocapture", "rocks", "to moon", "lift-off",
    "survey", "phasing", "either station", "landing", "circumbinary", "homecoming", "entry",
)  # fmt: skip
_FUEL = 1.4  # times the ideal
MOST_DRAFTS = 8
_MEDAL_WORK = 2_500_000  # for each Author medal, in the units of a Budget: a few seconds in all


def today() -> date:
    return datetime.now(UTC).date()


def kind_of(day: date) -> str:
    if day < SPACEFLIGHT_FROM:
        return WEEK[day.weekday()]
    return FORTNIGHT[(day - SPACEFLIGHT_FROM).days % len(FORTNIGHT)]


def drafts(day: date) -> Iterator[dict[str, Any]]:
    """The day's possible missions. The first that can be won is the Daily."""
    for seed in itertools.count(day.toordinal() * 1000):
        if document := _draft(seed, kind_of(day)):
            story = f"{document['title']}. {document['briefing']}"
            yield document | {"title": f"Daily {day}", "briefing": story}


def _draft(seed: int, kind: str) -> dict[str, Any] | None:
    """None if it is not in SI units."""
    if kind in spaceflight.KINDS:
        return spaceflight.generate_spaceflight(seed, kind)
    document, dice = generate(seed, kind, _FUEL).document, Dice(seed)
    for body in document["system"]["bodies"]:
        body |= any_look(dice) if "mu" in body else {"appearance": {"kind": "station"}}
    return None if "G" in document["system"] else document


def prove(day: date) -> Replay:
    """A machine-flown win, which holds the day's mission."""
    for document in itertools.islice(drafts(day), MOST_DRAFTS):
        level = level_from_document(document, f"daily-{day}")
        try:
            proof = record(level, demonstrate(level))
        except NoSolution:
            continue
        if proof.result.outcome == "won":
            return proof
    raise UserError(f"No winnable mission was found for {day}.")


def with_medals(proof: Replay) -> Replay:
    """The proof, with the medals that a short search sets written into its mission."""
    level = proof.load_level()
    found = author_flights(level, proof, _MEDAL_WORK)
    medals = medals_from((found["fast"] or proof).result, (found["cheap"] or proof).result)
    return proof.model_copy(update={"level": proof.level | {"medals": asdict(medals)}}).sealed()


def daily_level(proof: Replay) -> Level:
    """The mission that a proof holds. If that has no medals, the proof itself sets them."""
    medals = asdict(medals_from(proof.result, proof.result))
    return level_from_document({"medals": medals} | proof.level, proof.name)
