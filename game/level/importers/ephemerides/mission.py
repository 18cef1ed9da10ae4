"""Puts a tracked object on rails in `sol`, and makes a mission to it."""

import math
from typing import Any

import numpy as np

from game import units
from game.errors import UserError
from game.level.dates import J2000
from game.level.fields import FORMAT
from game.level.importers import pacing
from game.level.importers.ephemerides.tracked import Tracked
from game.level.importers.ephemerides.transfer import WITHIN, Intercept, find_transfer
from game.level.loader import load_level
from game.orbit import Elements, State, elements_of, sol, sphere_of_influence
from game.orbit.vectors import Array, cross, norm
from game.sim.components import Centre
from game.sim.physics.rails import Rails

_RADII = {"station": 10.0, "comet": 2e3, "rocky": 5e3}  # m, where the data gives none
_FURTHEST, _FASTEST = 2000 * sol.AU, 1e6  # m, m/s
_DOCKING = 0.5  # The most that matching speed may cost, over the speed of the first orbit.


def mission_to(body: Tracked) -> dict[str, Any]:
    """A level document. Adds to the body's notes. Raises UserError."""
    rails, time = load_level("sol").world().rails, (body.date - J2000).total_seconds()
    bodies = {rails.name(centre): centre for centre in rails.centres if centre is not None}
    if body.known_as == "Sun":
        raise UserError("The Sun stands still in the game. Ask for a body that circles it.")
    if body.known_as is None and body.name in bodies:
        raise UserError(f"{body.name} is a body of the game already. Rename this one with --name.")
    primary, state = _placed(body, rails, bodies, time)
    home, name = rails.name(primary), body.known_as or body.name
    own_mu = rails.mu(bodies[name]) if body.known_as else body.mu or 0.0
    mu = rails.mu(primary) + own_mu
    distance, speed = norm(state.position), norm(state.velocity)
    if not (rails.radius(primary) < distance < _FURTHEST and speed < _FASTEST) or (
        norm(cross(*state)) < 1e-3 * math.sqrt(mu * distance) or own_mu > rails.mu(primary)
    ):
        raise UserError(f"These figures put {name} on no orbit of {home}. Check their units.")
    if (transfer := find_transfer(rails, primary, time, state)) is None:
        raise UserError(f"{name} is too low over {home} to be reached. Use another date.")

    date = body.date.isoformat()
    orbit = {"around": home, "epoch": date, **_keys_of(elements_of(state, mu))}
    sphere = sphere_of_influence(transfer.distance, own_mu, rails.mu(primary)) if own_mu else 0.0
    objectives = _objectives(name, transfer, sphere, rails.mu(primary))
    arrival = transfer.closing if len(objectives) > 1 else 0.0
    extras = {"amend": {name: {"orbit": orbit}}} if body.known_as else _added(body, orbit)
    scale = pacing.time_scale_for(transfer.start.semi_major_axis, rails.mu(primary))
    task = "match its speed" if arrival else "fly past it"
    return {
        "format": FORMAT,
        "title": f"Mission to {name}",
        "briefing": f"{body.date.day} {body.date:%B} {body.date.year}. You are in orbit of "
        f"{'the ' * (home in ('Sun', 'Earth', 'Moon'))}{home}, in the plane of {name}. Wait for "
        f"the window, go to meet it, and {task}.\n{body.credit}",
        "system": "sol",
        "extras": extras,
        "start_time": date,
        **pacing.paced(
            {"around": home, **_circle(transfer.start)},
            scale,
            burn=max(abs(transfer.burn), arrival),
            total=abs(transfer.burn) + arrival,
            coast=transfer.coast,
        ),
        "objectives": objectives,
    }


def _placed(
    body: Tracked, rails: Rails, bodies: dict[str, Centre], time: float
) -> tuple[Centre, State]:
    """What it circles, and its state from there: which need not be the centre of the data."""

    def state_of(centre: Centre) -> Array:
        return np.array(rails.state(centre, time))

    origin = bodies[body.centre]
    members = [c for c in bodies.values() if body.barycentric and origin in rails.lineage(c)]
    shift = np.zeros((2, 3))
    if members:
        weights = [rails.mu(member) for member in members]
        shift = np.average([state_of(m) - state_of(origin) for m in members], 0, weights)

    def seen_from(centre: Centre) -> Array:
        seen: Array = np.array(body.state) + shift + (state_of(origin) - state_of(centre))
        return seen

    def holds(centre: Centre) -> bool:
        distance, speed = np.linalg.norm(seen_from(centre), axis=1)
        bound = speed * speed * distance < 2 * rails.mu(centre)
        return bool(rails.parent(centre) is None or (bound and distance < rails.soi(centre)))

    primary = rails.parent(bodies[body.known_as]) if body.known_as else None
    if primary is None:
        primary = min(filter(holds, bodies.values()), key=rails.soi)
    if primary != origin or members:
        body.notes.append(
            f"The figures are not from the centre of {rails.name(primary)}, and were moved there "
            "by the game's own planets. For an exact place, ask for that body as the centre."
        )
    (x, y, z), (vx, vy, vz) = seen_from(primary).tolist()
    return primary, State((x, y, z), (vx, vy, vz))


def _objectives(name: str, transfer: Intercept, sphere: float, mu: float) -> list[dict[str, Any]]:
    """Reach it; and stop beside it too, unless it has a wide pull or is passing fast."""
    goal = {"type": "reach", "body": name, "text": f"Reach {name}"}
    near = float(f"{WITHIN * transfer.distance:.2g}")
    if sphere > near / 5:
        return [goal]
    goal["within"] = units.describe(near, "length")
    if transfer.closing > _DOCKING * math.sqrt(mu / transfer.start.semi_major_axis):
        return [goal]
    slow = units.describe(float(f"{max(transfer.closing / 8, 1):.2g}"), "speed")
    return [goal, goal | {"type": "rendezvous", "speed": slow, "text": "Match its speed"}]


def _added(body: Tracked, orbit: dict[str, Any]) -> dict[str, Any]:
    radius = body.radius or _RADII[body.kind]
    if not body.radius:
        body.notes.append(f"The size of {body.name} is not given; its radius is invented.")
    keys = {"name": body.name, "radius": units.describe(radius, "length")}
    keys |= {"mu": f"{body.mu / 1e9:.10g} km3/s2"} if body.mu else {}
    return {"bodies": [{**keys, "appearance": {"kind": body.kind}, "orbit": orbit}]}


def _degrees(angle: float, places: int) -> float:
    return round(math.degrees(angle), places)


def _keys_of(orbit: Elements) -> dict[str, Any]:
    return {
        "periapsis": f"{orbit.periapsis / 1e3:.13g} km",
        "eccentricity": round(orbit.eccentricity, 13),
        **{
            key: _degrees(getattr(orbit, key), 11)
            for key in ("inclination", "node", "argument_of_periapsis", "true_anomaly")
        },
    }


def _circle(orbit: Elements) -> dict[str, Any]:
    angles = ("inclination", "node", "true_anomaly")
    size = {"semi_major_axis": units.describe(orbit.semi_major_axis, "length")}
    return size | {key: _degrees(getattr(orbit, key), 4) for key in angles}
