"""What the mission list shows of a player's progress, whoever keeps it."""

from dataclasses import dataclass

MEDALS = ("author", "gold", "silver", "bronze")


@dataclass(frozen=True, slots=True)
class PersonalBest:
    """A player's best on one level. `time` is on the run timer, in seconds."""

    time: float | None = None
    delta_v: float | None = None
    time_medal: str | None = None
    delta_v_medal: str | None = None
    note: str = ""
