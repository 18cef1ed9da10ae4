"""A level's changes to the bodies of a system that it shares with others."""

import contextlib
from dataclasses import replace

from game.files.jsonc import quoted
from game.level.fields import as_name
from game.level.problems import Node

# A key takes the place of the other way to say the same.
_RIVALS = {"mass": "mu", "mu": "mass", "orbit": "position", "position": "orbit"}


def amended(bodies: list[Node], amendments: Node) -> list[Node]:
    """The bodies, with the keys of `extras.amend` over their own. A null removes a key."""
    if not isinstance(amendments.value, dict):
        return bodies
    bodies, places = list(bodies), {}
    for place, body in enumerate(bodies):
        with contextlib.suppress(ValueError):
            places[as_name(body["name"].value)] = place
    for name in amendments.value:
        change = amendments[name]
        with contextlib.suppress(ValueError):
            name = as_name(name)
        if name not in places:
            fix = change.report.suggestion(name, places)
            change.error(f"There is no body {quoted(name)}. {fix}", at_key=True)
        elif not isinstance(change.value, dict):
            change.error(f"Expected the keys to change, {{ ... }}, not {quoted(change.value)}.")
        elif change.given("name"):
            change["name"].error("Orbits know a body by its name, so it stays. Remove this key.")
        else:
            body = bodies[places[name]]
            dropped = {_RIVALS.get(key) for key in change.value}
            kept = {key: value for key, value in body.value.items() if key not in dropped}
            keys = {key: item for key, item in (kept | change.value).items() if item is not None}
            bodies[places[name]] = replace(body, value=keys, amendment=change)
    return bodies
