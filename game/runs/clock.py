"""What is odd about a replay's date and its time by the clock. Neither can be proved."""

from datetime import UTC, datetime, timedelta

from game.runs.replay import Replay
from game.sim.components import TICKS_PER_SECOND

_CLOCK_ERROR = timedelta(days=1)  # as of a machine that is set to the wrong time zone
_SLOW_MOTION = 1.5  # times the run timer
_SLACK = 0.5  # s


def moment_of(date: str | None) -> datetime | None:
    """None for anything but an ISO date. One with no zone is in UTC."""
    try:
        moment = datetime.fromisoformat(date or "")
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def clock_notes(replay: Replay) -> list[str]:
    """A sentence for each thing that a moderator should ask about."""
    notes, moment, wall = [], moment_of(replay.date), replay.wall_seconds
    if replay.date is not None and moment is None:
        notes.append("Its date is not a date.")
    elif moment and moment > datetime.now(UTC) + _CLOCK_ERROR:
        notes.append(f"It is dated in the future, {moment.date()}.")
    if wall is None or replay.claimed_category == "tool":
        return notes
    timer = replay.result.seconds
    # Since format 2, a coast can be skipped. A burn never can.
    burning = sum(ticks for command, ticks in replay.held if command.throttled) / TICKS_PER_SECOND
    least = timer if replay.format == 1 else min(burning, timer)
    if wall < least - _SLACK:
        notes.append(f"It took {wall:.2f} s by the clock, but needs {least:.2f} s to fly.")
    elif replay.claimed_category == "pure" and wall > _SLOW_MOTION * timer + _SLACK:
        notes.append(f"It took {wall:.2f} s by the clock for {timer:.2f} s, with no pause.")
    return notes
