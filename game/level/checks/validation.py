"""The first pass: each value on its own, with pydantic's errors put in an author's terms."""

import functools
import typing
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from game.files.jsonc import quoted
from game.level.fields import FORMAT
from game.level.problems import Node
from game.level.schema import Spec

S = TypeVar("S", bound=Spec)

# A fault in one of these leaves the physics whole, so checking goes on without it.
_COSMETIC = {
    "$schema", "format", "title", "author", "briefing", "description", "source", "text",
    "color", "appearance", "seed", "warp", "max_warp", "time_limit", "prompts", "medals",
    "debrief", "guided",
}  # fmt: skip
_STAND_INS = {"format": FORMAT, "title": "Untitled"}
# For a key whose nearest spelling would mislead: a key that is valid beside it, and the fix.
_HINTS = {
    "g": ("system", 'It belongs inside "system".'),
    "retrograde": ("prograde", 'Write a negative "prograde".'),
    "antinormal": ("normal", 'Write a negative "normal".'),
    "radial_in": ("radial", 'Write a negative "radial".'),
}
# What other tools and textbooks call our keys.
_SYNONYMS = {
    "a": "semi_major_axis", "sma": "semi_major_axis", "distance": "semi_major_axis",
    "radius": "semi_major_axis", "e": "eccentricity", "ecc": "eccentricity", "i": "inclination",
    "inc": "inclination", "raan": "node", "lan": "node", "longitude_of_ascending_node": "node",
    "phase": "true_anomaly", "perigee": "periapsis", "perihelion": "periapsis",
    "apogee": "apoapsis", "aphelion": "apoapsis", "gm": "mu", "parent": "around",
    "primary": "around", "body": "around", "target": "body", "around": "body", "fuel": "delta_v",
    "dv": "delta_v", "thrust": "acceleration", "name": "title", "description": "briefing",
    "goals": "objectives", "planets": "bodies", "version": "format", "time": "at",
    "atmosphere": "air", "day": "rotation", "spin": "rotation", "duration": "hold",
}  # fmt: skip


def validated(model: type[S], node: Node, si: bool) -> S | None:
    """`node` as a `model`. Reports every fault, and gives None if one of them touches physics."""
    try:
        return model.model_validate(node.value, context={"si": si})
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    # Unknown keys first, as a misspelt key also shows up as a missing one.
    errors.sort(key=lambda error: error["type"] != "extra_forbidden")
    for error in errors:
        _report(model, node, error)
    if not isinstance(node.value, dict):
        return None
    blamed = {str(error["loc"][0]) for error in errors if error["loc"]}
    blamed |= set(node.given(*keys_of(model))) - set(node.value)
    if blamed & set(keys_of(model)) - _COSMETIC:
        return None
    rest = {key: value for key, value in node.value.items() if key not in blamed}
    rest |= {key: value for key, value in _STAND_INS.items() if key in blamed}
    try:
        return model.model_validate(rest, context={"si": si})
    except ValidationError:
        return None


@functools.cache
def keys_of(model: type[Spec]) -> dict[str, FieldInfo]:
    """A model's fields, by the names they have in a file."""
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _inside(annotation: Any) -> list[Any]:
    """An annotation and everything nested in it."""
    return [annotation, *(x for part in typing.get_args(annotation) for x in _inside(part))]


def _report(model: type[Spec], node: Node, error: ErrorDetails) -> None:
    owner, field = node, None
    for step in error["loc"]:
        if isinstance(step, str):
            if field is not None:
                nested = _inside(field.annotation)
                model = next(x for x in nested if isinstance(x, type) and issubclass(x, Spec))
            owner, field = node, keys_of(model).get(step)
        node = node[step]
    key = str(node.route[-1]) if node.route else ""
    if error["type"] == "extra_forbidden":
        _unknown_key(model, owner, key)
    elif error["type"] == "missing" and field is not None:
        if not owner.given(key):
            example = f' Write "format": {FORMAT}.' if key == "format" else ""
            node.error(f'The key "{key}" is missing. {field.description}{example}')
    elif not node.report.refused(node):
        node.error(_message(node, error, field))


def _unknown_key(model: type[Spec], owner: Node, key: str) -> None:
    report, keys = owner.report, keys_of(model)
    beside, hint = _HINTS.get(key.lower(), ("", ""))
    if beside in keys:
        owner[key].error(f"There is no key {quoted(key)} here. {hint}", at_key=True)
        return
    meant = _SYNONYMS.get(key.lower())
    if meant not in keys:
        meant = report.closest(key, keys)
    if meant is not None:
        report.misspelt.add((owner.document.file, (*owner.route, meant)))
        fix = f'Did you mean "{meant}"?'
    else:
        fix = f"The keys here are {', '.join(keys)}. A note goes after //."
    owner[key].error(f"There is no key {quoted(key)} here. {fix}", at_key=True)


def _message(node: Node, error: ErrorDetails, field: FieldInfo | None) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(context["error"])
        case "literal_error" if field is not None:
            choices = [x for x in _inside(field.annotation) if isinstance(x, str)]
            stems = [choice for choice in choices if str(node.value).startswith(choice)]
            fix = node.report.suggestion(str(node.value), stems or choices)
            return f"{quoted(node.value)} is not one of the choices. {fix}"
        case "model_type" | "dict_type":
            return f"Expected an object, {{ ... }}, not {quoted(node.value)}."
        case "list_type":
            return f"Expected a list, [ ... ], not {quoted(node.value)}."
        case "too_short":
            return "This list is empty. Add at least one item."
        case "too_long":
            return (
                f"This list has {len(node.value):,} items; the limit is {context['max_length']:,}."
            )
    return f"{error['msg']}."
