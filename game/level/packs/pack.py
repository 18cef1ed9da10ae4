"""A level in a list, and a pack of them."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from game.files import jsonc
from game.level.level import Level
from game.level.loader import Checked, check_level
from game.level.problems import Problem


@dataclass(frozen=True)
class Entry:
    """A file in a menu. It loads when first asked, and a broken one has no `level`.

    `faults` are errors that were found by other means than loading it.
    """

    path: Path
    faults: list[Problem] = field(default_factory=list, kw_only=True, compare=False)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def level(self) -> Level | None:
        return self.checked.level

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.checked.problems

    @property
    def title(self) -> str:
        return self.level.title if self.level else jsonc.plain(self.path.name)

    @property
    def checked(self) -> Checked:
        if not self.faults:
            with self.guarded():
                return self._loaded
        return Checked(None, tuple(self.faults), (self.path,))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Whatever goes wrong with this level breaks this entry alone, and not its list."""
        try:
            yield
        except Exception as error:
            cause = jsonc.printable(f"{type(error).__name__}: {error}"[:200])
            message = f"The game cannot work with this level ({cause}). Look for an extreme figure."
            self.faults.append(Problem("error", str(self.path), 1, 1, "", message))

    @functools.cached_property
    def _loaded(self) -> Checked:
        return check_level(self.path)


@dataclass(frozen=True, slots=True)
class Pack:
    """Levels in their order of play. `problems` are its own, and not those of its levels.

    `source` is the folder or zip that it was read from. `manifest` is its pack.json, if it has one.
    `requires` is the number of each medal that opens it in the campaign.
    """

    name: str
    title: str
    entries: tuple[Entry, ...]
    author: str = ""
    description: str = ""
    problems: tuple[Problem, ...] = ()
    source: Path = Path()
    manifest: Path | None = None
    requires: Mapping[str, int] = field(default_factory=dict, hash=False)

    @property
    def root(self) -> Path:
        """The folder that holds its files."""
        return self.manifest.parent if self.manifest else self.source

    @property
    def broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    def all_problems(self) -> tuple[Problem, ...]:
        """With those of its levels. One in a system that they share is given once."""
        of_levels = (problem for entry in self.entries for problem in entry.problems)
        return tuple(dict.fromkeys((*self.problems, *of_levels)))
