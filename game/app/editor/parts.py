"""The things in a level that can be chosen and edited, read from its JSON, errors and all."""

import json
import typing
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from game.app.editor.draft import Edit, EditedFile, is_editable
from game.files import jsonc
from game.files.json_edit import value_at
from game.files.jsonc import Route
from game.level import Problem, schema
from game.level.checks.validation import keys_of
from game.level.fields import as_word
from game.level.problems import route_text

Kind = Literal["mission", "ship", "objective", "body", "hazard", "belt"]

_MODELS: dict[Kind, type[schema.Spec]] = {
    "mission": schema.LevelSpec,
    "ship": schema.ShipSpec,
    "body": schema.BodySpec,
    "hazard": schema.HazardSpec,
    "belt": schema.BeltSpec,
}
_LISTS: dict[str, Kind] = {"bodies": "body", "hazards": "hazard", "belts": "belt"}
_SHIPS: tuple[Route, ...] = (("ship",), ("free_flight", "ship"))
# Not for editing, or holding other parts.
_NOT_KEYS = {"$schema", "format", "system", "extras", "ship", "free_flight", "objectives", "bonus"}
_NOT_KEYS |= {"of", *_LISTS}
_REFERENCES = ("around", "body", "from", "on")


@dataclass(frozen=True, slots=True)
class Key:
    """One value of a part, by its route from the part. `value` is None if it is left out."""

    route: Route
    value: Any
    description: str = ""
    required: bool = False
    is_text: bool = False

    @property
    def written(self) -> str:
        """As it is typed: text needs no quotes, and a line break is \\n."""
        if self.value is None or isinstance(self.value, str):
            return (self.value or "").replace("\n", "\\n")
        return json.dumps(self.value, ensure_ascii=False)

    def value_of(self, typed: str) -> object:
        """A number, list or truth value if that is what was typed. Nothing removes the key."""
        if not self.is_text:
            try:
                document = jsonc.parse(typed)
                if not document.faults and "#" not in typed:
                    return document.value
            except jsonc.ReadError:
                pass
        return typed.strip().replace("\\n", "\n") or None


@dataclass(frozen=True, slots=True)
class Part:
    kind: Kind
    title: str
    file: Path
    route: Route
    value: dict[str, Any]
    editable: bool = True
    problems: list[Problem] = field(default_factory=list)

    @property
    def place(self) -> tuple[Path, Route]:
        return self.file, self.route

    @property
    def subject(self) -> object:
        """The name or names of what it is, or else of what it is about."""
        keys = ("name", *_REFERENCES) if self.kind == "body" else _REFERENCES
        return next((self.value[key] for key in keys if key in self.value), None)

    def edit(self, route: Route, value: object) -> Edit:
        return Edit(self.file, (*self.route, *route), value)

    def list_keys(self, absent_too: bool = False) -> list[Key]:
        """In the order of the file, followed by what could be added beside them."""
        model = _MODELS.get(self.kind) or schema.OBJECTIVES.get(
            str(as_word(self.value.get("type")))
        )
        if self.kind == "mission" and "bodies" in self.value:
            model = schema.SystemSpec
        keys = _keys_in(self.value, model, ())
        return [key for key in keys if absent_too or key.required or key.value is not None]

    def problems_of(self, key: Key) -> list[Problem]:
        return [
            problem for problem in self.problems if _is_under(problem, (*self.route, *key.route))
        ]


def parts_of(draft: EditedFile) -> list[Part]:
    """The mission first. Each problem goes to the innermost part that holds it."""
    top = draft.documents[draft.path].value if draft.path in draft.documents else {}
    parts = [Part("mission", "System" if "bodies" in top else "Mission", draft.path, (), top)]
    for route in _SHIPS:
        if isinstance(ship := value_at(top, route), dict):
            parts.append(Part("ship", "Ship", draft.path, route, ship))
    parts += _objectives(draft.path, top, ("objectives",), "")
    parts += _objectives(draft.path, top, ("bonus",), "Bonus ")
    sources: list[tuple[Path, Route]] = [(draft.path, at) for at in ((), ("system",), ("extras",))]
    sources += [(draft.system_file, ())] if draft.system_file else []
    for name, kind in _LISTS.items():
        for file, at in sources:
            editable, document = is_editable(file), draft.documents.get(file)
            for route, value in _objects(document and document.value, (*at, name)):
                parts.append(Part(kind, _title(kind, value), file, route, value, editable))
    innermost_first = sorted(parts, key=lambda part: -len(part.route))
    for problem in draft.problems[:200]:
        holders = (p for p in innermost_first if str(p.file) == problem.file)
        next((p for p in holders if _is_under(problem, p.route)), parts[0]).problems.append(problem)
    return parts


def renaming(parts: Sequence[Part], old: object, new: object) -> list[Edit]:
    """What keeps everything that refers to a body referring to it."""
    edits = []
    for part in parts:
        for key in part.list_keys() if part.editable else ():
            if key.route[-1] in _REFERENCES and key.value == old:
                edits.append(part.edit(key.route, new))
            elif key.route[-1] in _REFERENCES and isinstance(key.value, list) and old in key.value:
                edits.append(part.edit((*key.route, key.value.index(old)), new))
    return edits


def _objects(top: object, route: Route) -> Iterator[tuple[Route, dict[str, Any]]]:
    items = value_at(top, route)
    for index, item in enumerate(items if isinstance(items, list) else ()):
        if isinstance(item, dict):
            yield (*route, index), item


def _objectives(file: Path, top: object, at: Route, prefix: str) -> Iterator[Part]:
    """Those of a group follow it."""
    for route, value in _objects(top, at):
        number = f"{prefix}{int(route[-1]) + 1}"
        yield Part("objective", f"{number}  {_title('objective', value)}", file, route, value)
        yield from _objectives(file, top, (*route, "of"), f"{number}.")


def _title(kind: Kind, value: dict[str, Any]) -> str:
    if kind == "body":
        return jsonc.plain(str(value.get("name", "Unnamed")))
    subject = next((value[key] for key in _REFERENCES if key in value), "")
    names = "+".join(map(str, subject)) if isinstance(subject, list) else subject
    what = str(value.get("type", value.get("kind", kind))).capitalize()
    return jsonc.plain(f"{what} {names}" if kind == "objective" else f"{what} around {names}")


def _keys_in(value: dict[str, Any], model: type[schema.Spec] | None, at: Route) -> list[Key]:
    """Nested objects are flattened. A list is one value, unless its items are parts."""
    known, keys = keys_of(model) if model else {}, []
    for name in dict.fromkeys([*value, *known]):
        info, item = known.get(name), value.get(name)
        types = list(_types_in(info.annotation)) if info else []
        nested = next(
            (x for x in types if isinstance(x, type) and issubclass(x, schema.Spec)), None
        )
        if (not at and name in _NOT_KEYS) or (list in types and nested and item is None):
            continue
        if isinstance(item, dict) or (nested and item is None):
            keys += _keys_in(item or {}, nested, (*at, name))
        elif info is None:
            keys.append(Key((*at, name), item))
        else:
            required = info.is_required() and bool(value)
            is_text = types[0] is str
            keys.append(Key((*at, name), item, info.description or "", required, is_text))
    return keys


def _types_in(annotation: object) -> Iterator[object]:
    yield typing.get_origin(annotation) or annotation
    for inner in typing.get_args(annotation):
        yield from _types_in(inner)


def _is_under(problem: Problem, route: Route) -> bool:
    path = route_text(route)
    return not route or problem.path == path or problem.path.startswith((f"{path}.", f"{path}["))
