"""The levels of a marathon: a pack, or the whole campaign."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.files import paths
from game.level import Level, catalogue, load_level
from game.runs.identity import digest, level_hash
from game.runs.replay import KEY_LENGTH, MarathonLeg
from game.runs.stored import Refused

CAMPAIGN = "campaign"

_QUICKEST_WIN = 15  # ticks; no bundled mission can be won in less


def course_hash(level_hashes: Sequence[str]) -> str:
    return digest([whole[:KEY_LENGTH] for whole in level_hashes])


@dataclass(frozen=True)
class MarathonCourse:
    name: str
    title: str
    files: tuple[Path, ...]

    @classmethod
    def of(cls, pack: catalogue.Pack) -> "MarathonCourse":
        """A player's pack may hold levels that are broken or cannot be won. They are left out."""
        bundled = pack.source.is_relative_to(paths.LEVELS)
        entries = (
            e for e in pack.entries if bundled or (e.level and e.level.document.get("objectives"))
        )
        return cls(pack.name, pack.title, tuple(entry.path for entry in entries))

    @functools.cached_property
    def levels(self) -> Sequence[Level]:
        """Raises LevelError if one of them is broken."""
        return [load_level(file) for file in self.files]

    @functools.cached_property
    def hash(self) -> str:
        return course_hash([level_hash(level.document) for level in self.levels])


def campaign() -> MarathonCourse:
    """Every pack that is open from the start."""
    packs = (pack for pack in catalogue.packs() if not pack.requires)
    files = tuple(entry.path for pack in packs for entry in pack.entries)
    return MarathonCourse(CAMPAIGN, "The whole campaign", files)


def bundled_courses() -> list[MarathonCourse]:
    return [*map(MarathonCourse.of, catalogue.packs()), campaign()]


def course_of(level: Level) -> MarathonCourse | None:
    """The marathon of the pack that holds the level."""
    pack = catalogue.pack_of(level.path) if level.path else None
    course = pack and MarathonCourse.of(pack)
    return course if course and len(course.files) > 1 else None


def course_hashed(wanted: str, courses: Sequence[MarathonCourse | None]) -> MarathonCourse | None:
    return next((course for course in courses if course and course.hash == wanted), None)


def check_leg(leg: MarathonLeg) -> None:
    """Raises Refused if no marathon could have led here. Only its own file can prove one did."""
    ends = (0, *leg.splits)
    times = [end - start for start, end in itertools.pairwise(ends)]
    if leg.before < ends[-1] or any(ticks < 0 for ticks in times):
        raise Refused("marathon", "The flight is sound, but its marathon's timer runs backward.")
    quickest = min(times, default=_QUICKEST_WIN)
    if quickest < _QUICKEST_WIN and (course := course_hashed(leg.hash, bundled_courses())):
        claim = f"a level of {course.title} won in {quickest} tick{'s' * (quickest != 1)}"
        raise Refused("marathon", f"The flight is sound, but its marathon claims {claim}.")
