"""`verify`: fly a replay's inputs again."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.cli.report import echo_json, flight_report, instruments_report

if TYPE_CHECKING:
    from game.boards.finding import Finding
    from game.runs.replay import Replay

# The keys of every report. What a file does not give is null.
_KEYS = (
    "ok", "reason", "fault", "checkpoint", "title", "bundled", "bundled_name", "courier_route",
    "courier_tour",
    "daily", "category", "playable", "unplayable", "longest_coast", "notes", "marathon", "score",
    "hash", "runner", "pilot", "practice", "aids", "date", "wall_seconds",
    "outcome", "time", "ticks", "delta_v", "primary", "position", "velocity",
    "periapsis", "apoapsis", "eccentricity", "escape_velocity", "events", "landed", "deployed",
    "bonus", "to_apoapsis", "to_periapsis", "closest",
)  # fmt: skip
_ORIGINS = {
    "mission": 'the bundled level "{}"',
    "marathon": 'the bundled course "{}"',
    "daily": "the Daily of {}",
    "tour": "Courier's own tour {}",
    "courier": "Courier's own route {}",
    "other": "not a bundled level",
}

Report = dict[str, Any]


@click.command()
@click.argument("replays", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object. Takes one file.")
@click.pass_context
def command(context: click.Context, replays: tuple[Path, ...], as_json: bool) -> None:
    """Fly replays or marathons again, and check all that they claim."""
    from game.files.jsonc import printable

    if as_json and len(replays) > 1:
        raise click.UsageError("--json takes one replay.")
    accepted = True
    for path in replays:
        report, lines = _examine(path)
        accepted &= report["ok"]
        if as_json:
            echo_json(report)
        else:
            click.echo(f"{printable(str(path))}: " + "\n  ".join(map(printable, lines)))
    context.exit(0 if accepted else 1)


def _examine(path: Path) -> tuple[Report, list[str]]:
    """The verdict on one file, as JSON and as lines for a person."""
    from game.render.ui.figures import Figures, timer_text
    from game.runs.marathons.file import is_marathon
    from game.runs.stored import Refused

    report: Report = dict.fromkeys(_KEYS) | {"bundled": False, "notes": []}
    try:
        run, details = (_marathon if is_marathon(path) else _replay)(path, report)
    except Refused as refusal:
        report |= {"ok": False, "reason": refusal.reason, "fault": refusal.fault}
        return report, ["rejected", refusal.reason]
    report |= {"ok": True, "playable": run.unplayable is None}
    report |= run.model_dump(include={"category", "unplayable", "notes", "runner"})
    ending = "Unfinished" if run.outcome == "flying" else run.outcome.replace("_", " ")
    return report, [
        "verified",
        f"{report['title']}: {_ORIGINS[run.origin.kind].format(run.origin.name)}, hash {run.hash}.",
        f"{ending.capitalize()} at {timer_text(run.ticks)} ({run.ticks:,} ticks), "
        f"with {Figures(run.si).speed(run.delta_v)} of delta-v.",
        f"Category {run.category}{f', by {run.runner}' if run.runner else ''}.",
        *([f"No controls could give its commands. {run.unplayable}"] if run.unplayable else []),
        *details,
        *(f"Note: {note}" for note in run.notes),
    ]


def _replay(path: Path, report: Report) -> tuple["Finding", list[str]]:
    """Fills in the report as far as the file allows, and then raises Refused if it must."""
    from game.boards.finding import replay_finding
    from game.boards.origin import origin_of
    from game.runs.replay import read_replay
    from game.runs.verify import verify
    from game.sim.physics.trajectory import OverBudget

    replay = read_replay(path)
    verdict = verify(replay)
    notes = {"hash", "runner", "pilot", "practice", "aids", "date", "wall_seconds"}
    report |= replay.model_dump(include=notes) | {"checkpoint": verdict.checkpoint}
    lines = []
    if verdict.level and (world := verdict.world):
        kind, name, _ = origin_of(replay, verdict.level)
        report |= flight_report(world) | {
            "title": verdict.level.title,
            "bundled": kind == "mission",
            "bundled_name": name if kind == "mission" else None,
            "courier_route": int(name) if kind == "courier" else None,
            "courier_tour": int(name) if kind == "tour" else None,
            "daily": name if kind == "daily" else None,
            "longest_coast": replay.longest_coast,
        }
        with contextlib.suppress(OverBudget):
            report |= instruments_report(world)
        if attack := world.mission and world.mission.score_attack:
            report["score"] = attack.score
            lines.append(f"Score {attack.score:,}, from {len(attack.deliveries)} deliveries.")
    return replay_finding(replay, verdict), lines + _own_word(replay)


def _own_word(replay: "Replay") -> list[str]:
    from game.render.ui.figures import run_time

    marks = [
        *(["machine-flown"] if replay.pilot == "machine" else []),
        *(["practice"] if replay.practice else []),
        *(replay.aids.used if replay.aids else []),
        *([f"{run_time(replay.wall_seconds)} by the clock"] if replay.wall_seconds else []),
        *([replay.date] if replay.date else []),
    ]
    return [f"Its own notes, which no flight can check: {', '.join(marks)}."] if marks else []


def _marathon(path: Path, report: Report) -> tuple["Finding", list[str]]:
    from game.boards.finding import marathon_finding
    from game.render.ui.figures import timer_text
    from game.runs.marathons.file import read_marathon

    marathon = read_marathon(path)
    run = marathon_finding(marathon)
    report |= run.model_dump(include={"hash", "date", "outcome", "ticks", "delta_v"}) | {
        "title": run.origin.title,
        "bundled": run.origin.kind == "marathon",
        "bundled_name": run.origin.name or None,
        "longest_coast": max(attempt.longest_coast for attempt in marathon.attempts),
        "marathon": [row._asdict() for row in run.levels],
    }
    lines = [f"{'Level':<30}{'Tries':>6}{'Time':>11}{'Split':>11}"]
    for row in run.levels:
        times = f"{timer_text(row.ticks):>11}{timer_text(row.split):>11}"
        lines.append(f"{row.title[:29]:<30}{row.attempts:>6}{times}")
    return run, lines
