"""`verify`: fly a replay's inputs again."""

from pathlib import Path
from typing import Any

import click

from game.cli.report import echo_json, flight_report

# Those of `fly`, which are null for a replay that cannot be flown.
_FLIGHT_KEYS = (
    "outcome", "time", "ticks", "delta_v", "primary", "position", "velocity",
    "periapsis", "apoapsis", "eccentricity", "escape_velocity", "events",
)  # fmt: skip


@click.command()
@click.argument("replays", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object. Takes one file.")
@click.pass_context
def command(context: click.Context, replays: tuple[Path, ...], as_json: bool) -> None:
    """Fly replays again, and check all that they claim."""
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


def _examine(path: Path) -> tuple[dict[str, Any], list[str]]:
    """The verdict on one file, as JSON and as lines for a person."""
    from game.modes.courier import route_of
    from game.render.ui.figures import Figures, run_time
    from game.runs.replay import read_replay
    from game.runs.stored import Refused
    from game.runs.verify import Verdict, bundled_name, verify

    try:
        replay = read_replay(path)
        verdict = verify(replay)
    except Refused as refusal:
        replay, verdict = None, Verdict(refusal.fault, refusal.reason)
    level, world = verdict.level, verdict.world
    bundled = bundled_name(replay) if replay and level else None
    route = route_of(replay) if replay and level else None
    attack = world.mission.score_attack if world and world.mission else None
    notes = ("hash", "runner", "pilot", "practice", "date", "wall_seconds")
    report = {
        "ok": verdict.ok,
        "reason": verdict.reason,
        "fault": verdict.fault,
        "checkpoint": verdict.checkpoint,
        "title": level and level.title,
        "bundled": bundled is not None,
        "bundled_name": bundled,
        "courier_route": route,
        "category": verdict.category,
        "playable": verdict.playable if verdict.ok else None,
        "longest_coast": replay.longest_coast if replay and verdict.ok else None,
        "score": attack and attack.score,
        **{key: getattr(replay, key) if replay else None for key in notes},
        **(flight_report(world) if world else dict.fromkeys(_FLIGHT_KEYS)),
    }
    if not (verdict.ok and replay and level):
        return report, ["rejected", verdict.reason or ""]
    result = replay.result
    ending = "Unfinished" if result.outcome == "flying" else result.outcome.replace("_", " ")
    origin = f'the bundled level "{bundled}"' if bundled else "not a bundled level"
    origin = f"Courier's own route {route}" if route else origin
    marks = [
        *(["machine-flown"] if replay.pilot == "machine" else []),
        *(["practice"] if replay.practice else []),
        *([f"{run_time(replay.wall_seconds)} by the clock"] if replay.wall_seconds else []),
        *([replay.date] if replay.date else []),
    ]
    return report, [
        "verified",
        f"{level.title}: {origin}, hash {replay.hash}.",
        f"{ending.capitalize()} at {run_time(result.seconds)} ({result.ticks:,} ticks), "
        f"with {Figures(level.si).speed(result.delta_v)} of delta-v.",
        *([f"Score {attack.score:,}, from {len(attack.deliveries)} deliveries."] if attack else []),
        *([f"Its own notes, which no flight can check: {', '.join(marks)}."] if marks else []),
    ]
