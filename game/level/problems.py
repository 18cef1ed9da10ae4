"""What is wrong with a file, where it is, and how to fix it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from game import spelling
from game.errors import UserError
from game.files.jsonc import Document, ReadError, Route, printable

Severity = Literal["error", "warning"]

# Each guess compares with every name, so a large file full of typos gets only so many.
_COMPARISONS = 30_000


@dataclass(frozen=True, slots=True)
class Problem:
    """An error stops a file from loading; a warning does not. Lines and columns count from 1."""

    severity: Severity
    file: str
    line: int
    column: int
    path: str
    message: str

    def __str__(self) -> str:
        place = f"{printable(self.file)}:{self.line}:{self.column}: {self.severity}"
        return f"{place}{': ' if self.path else ''}{self.path}\n  {self.message}"


def route_text(route: Route) -> str:
    """As a Problem's `path` has it: system.bodies[2].orbit."""
    steps = (f"[{s}]" if isinstance(s, int) else f".{printable(s[:60])}" for s in route)
    return "".join(steps).removeprefix(".")


class LevelError(UserError):
    """A level, system or plan with at least one error.

    `problems` has the warnings too, and `files` are those in which a fix may come.
    """

    def __init__(self, problems: Iterable[Problem], files: tuple[Path, ...] = ()) -> None:
        self.problems, self.files = tuple(problems), files
        super().__init__("\n".join(map(str, self.problems)))


class KeysError(Exception):
    """Keys that are each in order but make no sense together. `key` is the one to blame."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key

    def report(self, owner: "Node") -> None:
        owner[self.key].error(str(self))


class Report:
    """The problems of one run, over a file and the system file that it names."""

    def __init__(self) -> None:
        self._found: list[Problem] = []
        self._errors: set[tuple[str, Route]] = set()
        self._spoiled: set[tuple[str, Route]] = set()
        self._comparisons = 0
        self.misspelt: set[tuple[str, Route]] = set()  # Keys that are there under a wrong name.
        self.failed = False

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(sorted(self._found, key=lambda p: (p.file, p.line, p.column)))

    def open(self, document: Document) -> "Node":
        """The top of a document. Reports what its reader had to get past."""
        for route, offset, reason in document.faults:
            self.add("error", Node(self, document, route, None), reason, offset)
        return Node(self, document, (), document.value)

    def unreadable(self, error: ReadError) -> None:
        self._found.append(Problem("error", error.file, error.line, error.column, "", error.reason))
        self.failed = True

    def add(self, severity: Severity, node: "Node", message: str, offset: int) -> None:
        file, route = node.document.file, node.route
        if severity == "error":
            self.failed = True
            self._errors.add((file, route))
            self._spoiled.update((file, route[:depth]) for depth in range(len(route) + 1))
        line, column = node.document.line_and_column(offset)
        self._found.append(Problem(severity, file, line, column, node.path, printable(message)))

    def refused(self, node: "Node") -> bool:
        """Whether this very value has an error."""
        return (node.document.file, node.route) in self._errors

    def spoiled(self, node: "Node") -> bool:
        """Whether this value, or anything in it, has an error."""
        return (node.document.file, node.route) in self._spoiled

    def closest(self, word: str, choices: Collection[str]) -> str | None:
        return spelling.closest(word, self._affordable(choices))

    def suggestion(self, word: str, choices: Collection[str]) -> str:
        return spelling.suggestion(word, self._affordable(choices))

    def _affordable(self, choices: Collection[str]) -> Collection[str]:
        """A file with thousands of slips gets guesses for only the first."""
        self._comparisons += len(choices)
        return choices if self._comparisons <= _COMPARISONS else ()


@dataclass(frozen=True, slots=True)
class Node:
    """A place in a document, which may hold anything or nothing.

    The keys of an `amendment`, which may be in another file, take the place of its own.
    """

    report: Report
    document: Document
    route: Route
    value: Any
    amendment: "Node | None" = None

    def __getitem__(self, step: str | int) -> "Node":
        if self.amendment and step in self.amendment.value:
            return self.amendment[step]
        value = None
        if isinstance(self.value, dict):
            value = self.value.get(step)
        elif isinstance(self.value, list) and isinstance(step, int) and step < len(self.value):
            value = self.value[step]
        return Node(self.report, self.document, (*self.route, step), value)

    def items(self) -> list["Node"]:
        """The items of a list; none for anything else."""
        return [self[i] for i in range(len(self.value))] if isinstance(self.value, list) else []

    def given(self, *keys: str) -> list[str]:
        """Those of `keys` that are here, if only as a misspelling."""
        members = self.value if isinstance(self.value, dict) else {}
        file, misspelt = self.document.file, self.report.misspelt
        return [key for key in keys if key in members or (file, (*self.route, key)) in misspelt]

    @property
    def path(self) -> str:
        return route_text(self.route)

    @property
    def spoiled(self) -> bool:
        return self.report.spoiled(self)

    def error(self, message: str, *, at_key: bool = False) -> None:
        offset = self.document.keys.get(self.route) if at_key else None
        self.report.add("error", self, message, offset or self.document.offset(self.route))

    def warn(self, message: str) -> None:
        self.report.add("warning", self, message, self.document.offset(self.route))
