"""How a flight ended, as every command that flies one reports it."""

import json
import math
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from game.sim import World

_EVENTS = {
    "hazard_in": "enter",
    "hazard_out": "leave",
    "hazard": "lost in",
    "fuel": "refuel at",
    "air_in": "enter the air of",
    "air_out": "leave the air of",
    "burn_up": "burn up over",
    "land": "land on",
    "lift_off": "lift off from",
    "bonus": "bonus met at",
}


def flight_report(world: "World") -> dict[str, Any]:
    """The keys of `fly --json`, in the level's own units."""
    from game.sim import around
    from game.sim.components import Craft
    from game.sim.readout import orbit_of
    from game.sim.stepping import mission_of

    mission, rails = mission_of(world), world.rails
    path = world.path(mission.ship)
    primary, state = path.state(world.time)
    orbit = orbit_of(state, rails.mu(primary))
    return {
        "outcome": mission.outcome,
        "time": world.time,
        "ticks": world.ticks,
        "delta_v": path.spent(world.time),
        "primary": rails.name(primary) or None,
        "position": list(state.position),
        "velocity": list(state.velocity),
        "periapsis": orbit.periapsis,
        "apoapsis": orbit.apoapsis,
        "eccentricity": orbit.eccentricity,
        "escape_velocity": orbit.escape_velocity,
        "landed": path.landed,
        "bonus": list(mission.bonus_met),
        "deployed": [
            {"name": craft.name, "primary": rails.name(now.primary) or None, **now.state._asdict()}
            for entity, craft in world.each(Craft)
            for now in [around(world, entity)]
        ],
        "events": [{"type": e.type, "time": e.time, "body": e.body} for e in mission.events],
    }


def instruments_report(world: "World") -> dict[str, object]:
    """What the HUD and the markers show at the end of the flight."""
    from game.pilot.computer.sights import next_pass
    from game.planning.approach import countdowns
    from game.sim.readout import read

    readout = read(world)
    waits = countdowns(readout)
    near = next_pass(readout.forecast, readout.objective.centre) if readout.objective else None
    return {
        "to_apoapsis": waits.to_apoapsis,
        "to_periapsis": waits.to_periapsis,
        "closest": near and {"time": near.time, "distance": near.distance, "speed": near.speed},
    }


def echo_json(report: dict[str, Any]) -> None:
    """One JSON object, with null for infinity."""

    def finite(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: finite(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [finite(item) for item in value]
        return None if isinstance(value, float) and not math.isfinite(value) else value

    click.echo(json.dumps(finite(report)))


def echo_flight(world: "World", si: bool) -> None:
    """A flight report for a person."""
    from game.sim.stepping import mission_of

    report, mission = flight_report(world), mission_of(world)
    second, speed, length, per_length = (" s", " m/s", " km", 1000) if si else ("", "", "", 1)

    def figure(value: float) -> str:
        return f"{value:,.1f}" if si else f"{value:.6g}"

    for event in mission.events:
        what = _EVENTS.get(event.type, event.type)
        if event.type == "objective":
            part = "part of " if mission.objectives[event.source].parts else ""
            what = f"{part}objective {event.source + 1} met at"
        click.echo(f"{figure(event.time):>14}{second}  {what} {event.body}")
    ticks = f"{report['ticks']:,} tick{'s' * (report['ticks'] != 1)}"
    click.echo(
        f"{report['outcome'].replace('_', ' ').capitalize()} at {figure(report['time'])}{second}, "
        f"after {ticks} and {figure(report['delta_v'])}{speed} of delta-v."
    )
    if report["landed"]:
        click.echo(f"Landed on {report['primary']}.")
    elif report["primary"] is not None:
        low, high = (figure(report[key] / per_length) for key in ("periapsis", "apoapsis"))
        shape = f"{low} by {high}{length}"
        if report["apoapsis"] == math.inf:
            shape = f"open, with its periapsis {low}{length}"
        click.echo(f"Orbit around {report['primary']}: {shape} from the centre.")
