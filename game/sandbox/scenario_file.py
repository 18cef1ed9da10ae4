"""Reads and writes the game's own scenario files."""

from pathlib import Path
from typing import Any

from game.files import storage
from game.files.jsonc import Document, dumps, quoted
from game.level.checks.validation import validated
from game.level.fields import FORMAT
from game.level.files import opened
from game.level.looks import look_of
from game.level.problems import LevelError, Node, Report
from game.level.schema import MAX_BODIES, BodySpec
from game.level.system import parts
from game.orbit import sol
from game.sandbox.discs import scatter
from game.sandbox.scenario import Particle, Scenario, is_si, named_apart
from game.sandbox.schema import MAX_DISCS, DiscSpec, ParticleSpec, ScenarioSpec


def is_scenario(value: object) -> bool:
    """A star system has `bodies` too, but none of them has a `velocity` of its own."""
    if not isinstance(value, dict) or not isinstance(bodies := value.get("bodies"), list):
        return False
    return "discs" in value or any(isinstance(b, dict) and "velocity" in b for b in bodies)


def read_scenario(document: Document, name: str) -> Scenario:
    """Raises LevelError with every problem. `name` serves if the file has none."""
    report = Report()
    top = opened(document, report)
    si = not top.given("G")
    spec = validated(ScenarioSpec, top, si)
    bodies = parts(ParticleSpec, top["bodies"], si, MAX_BODIES)
    discs = parts(DiscSpec, top["discs"], si, MAX_DISCS)
    _cross_check(bodies, discs)
    if spec is None or report.failed:
        raise LevelError(report.problems)

    G = spec.G or sol.G
    listed = particles([body for _, body in bodies if body], G)
    named = {body.name: body for body in listed}
    for _, disc in discs:
        if disc:
            listed += scatter(disc, named[disc.around], G, spec.softening, len(listed))
    return Scenario(
        spec.name or name, named_apart(listed), G, spec.softening, spec.integrator, spec.width,
        spec.centre, spec.time_scale, spec.dt, spec.description, spec.source,
    )  # fmt: skip


def _cross_check(
    bodies: list[tuple[Node, ParticleSpec | None]], discs: list[tuple[Node, DiscSpec | None]]
) -> None:
    names: dict[str, None] = {}
    for node, body in bodies:
        if body and body.name in names:
            node["name"].error(f"Two bodies are called {quoted(body.name)}. Rename one.")
        names[body.name if body else str(node["name"].value)] = None
    total = len(bodies)
    for node, disc in discs:
        if disc is None:
            continue
        if disc.around not in names:
            fix = node.report.suggestion(disc.around, names)
            node["around"].error(f"There is no body {quoted(disc.around)}. {fix}")
        if disc.inner > disc.outer:
            node["outer"].error("The outer edge is inside the inner one. Swap them.")
        total += disc.count
        if total > MAX_BODIES:
            node["count"].error(f"That makes {total:,} bodies; the limit is {MAX_BODIES:,}.")


def particles(specs: list[ParticleSpec], G: float) -> list[Particle]:
    """Bodies whose looks are chosen as in a star system, from their names and masses."""
    heaviest = max(spec.mass for spec in specs)
    si = is_si(G)
    made = []
    for spec in specs:
        body = BodySpec.model_construct(
            name=spec.name, radius=spec.radius, color=spec.color, appearance=spec.appearance
        )
        look = look_of(body, G * spec.mass, G * heaviest, 1, si)
        made.append(
            Particle(
                spec.name, spec.mass, spec.radius, spec.position, spec.velocity, look, spec.dust
            )
        )
    return made


def write_scenario(scenario: Scenario, path: Path) -> None:
    """Write a file that reads back to the same bits. Raises OSError."""
    head: dict[str, object] = {
        "format": FORMAT,
        "name": scenario.name,
        "description": scenario.description,
        "source": scenario.source,
        "G": None if scenario.G == sol.G else scenario.G,
        "softening": scenario.softening,
        "integrator": scenario.integrator,
        "width": scenario.width,
        "centre": scenario.centre,
        "time_scale": scenario.time_scale,
        "dt": scenario.dt,
    }
    document = {key: value for key, value in head.items() if value}
    document["bodies"] = [_entry(body) for body in scenario.bodies]
    storage.write_whole(path, dumps(document).encode())


def _entry(body: Particle) -> dict[str, Any]:
    look = body.look
    entry = {
        "name": body.name,
        "mass": body.mass,
        "radius": body.radius,
        "position": body.position,
        "velocity": body.velocity,
        "color": look.color,
    }
    if body.dust:
        return {**entry, "dust": True}
    appearance = {
        "kind": look.kind,
        **({"accent": look.accent} if look.accent else {}),
        "atmosphere": look.atmosphere or False,
        "rings": look.rings or False,
        "seed": look.seed,
    }
    return {**entry, "appearance": appearance}
