"""Reads a level or a system, and finds everything that is wrong with it in one run."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.files import jsonc
from game.level import schema
from game.level.checks import plausibility
from game.level.checks.feasibility import Feasibility
from game.level.checks.validation import validated
from game.level.fields import FORMAT
from game.level.files import locate, open_system, opened
from game.level.goals import read_goal, with_default_range
from game.level.launch_window import open_windows
from game.level.level import TOO_FAR, Blueprint, Burn, Level, Medals, Prompt
from game.level.problems import LevelError, Node, Problem, Report
from game.level.score_attack import read_score_attack
from game.level.ship import default_free_flight, launch
from game.level.system import System, parts
from game.orbit import sol
from game.sim import Settings
from game.sim.mission.state import Mission


@dataclass(frozen=True, slots=True)
class Checked:
    """`level` is None if any problem is an error. `files` are worth watching either way."""

    level: Level | None
    problems: tuple[Problem, ...]
    files: tuple[Path, ...]

    def loaded(self) -> Level:
        if self.level is None:
            raise LevelError(self.problems, self.files)
        return self.level


def check_level(wanted: str | Path) -> Checked:
    """Everything there is to say about a file, or a bundled level or system. Never raises."""
    report, files = Report(), []
    try:
        files.append(locate(wanted))
        level = _read(opened(jsonc.read(files[0]), report), files[0].stem, files)
    except jsonc.ReadError as error:
        report.unreadable(error)
        level = None
    return Checked(level, report.problems, tuple(files))


def load_level(wanted: str | Path) -> Level:
    """A level by path or bundled name; a system gives free flight. Raises LevelError."""
    return check_level(wanted).loaded()


def level_from_document(document: object, name: str = "level") -> Level:
    """A level from JSON data, such as another's `.document`. Raises LevelError."""
    report, level = Report(), None
    try:
        text = json.dumps(document, indent=1)
        level = _read(opened(jsonc.parse(text, name), report), name, [])
    except jsonc.ReadError as error:
        report.unreadable(error)
    return Checked(level, report.problems, ()).loaded()


def _read(top: Node, name: str, files: list[Path]) -> Level | None:
    path = files[0] if files else None
    if not isinstance(top.value, dict):
        top.error(f"Expected a level or a system, {{ ... }}, not {jsonc.quoted(top.value)}.")
        return None
    if top["kind"].value == "replay":
        top.error("This is a replay, not a level. Open it with `watch` or `verify`.")
        return None
    if top.given("burns") and not top.given("system", "bodies"):
        top.error("This is a plan, not a level. Fly it with: fly LEVEL --plan FILE")
        return None
    alone = not top.given("system") and bool(top.given("bodies") or not top.given("ship", "title"))
    source = top if alone else open_system(top["system"], path and path.parent, files)
    si = source is None or not source.given("G")
    about = None if source is None else validated(schema.SystemSpec, source, si)
    si = si and not (source and source.given("G"))  # A misspelt G is known only by now.
    if alone:
        system = _system([top], about, None, si)
        head, flight = _free_flight(top, about, system)
    else:
        head, flight = validated(schema.LevelSpec, top, si), top
        if top.given("extras"):
            validated(schema.ExtrasSpec, top["extras"], si)
        system = _system([source, top["extras"]] if source else [], about, head, si)
    feasibility = _mission(flight, head, system)
    medals, prompts = _medals(flight["medals"], si), _prompts(flight, si)
    route = parts(schema.RouteBurnSpec, flight["route"], si, schema.MAX_ITEMS)
    burns = [Burn(**dict(spec)) for _, spec in route if spec is not None]
    if feasibility is not None:
        feasibility.about_objectives()
        feasibility.about_medals(flight["medals"], medals)
        feasibility.about_route(flight["route"], burns)
    if top.report.failed or head is None or about is None or source is None:
        return None
    return Level(
        name=name,
        path=path,
        title=head.title,
        author=head.author,
        briefing=head.briefing,
        system_name=about.name,
        source=about.source,
        si=si,
        time_scale=head.time_scale,
        warp=system.blueprint.settings.warp,
        max_warp=head.max_warp,
        medals=medals,
        prompts=prompts,
        route=tuple(sorted(burns, key=lambda burn: burn.at)),
        warnings=top.report.problems,
        document=top.value if alone else {**top.value, "system": source.value},
        files=tuple(files),
        blueprint=system.blueprint,
    )


def _system(
    sources: list[Node], about: schema.SystemSpec | None, head: schema.LevelSpec | None, si: bool
) -> System:
    settings = Settings(G=(about and about.G) or sol.G, epoch=head.start_time if head else 0.0)
    return System(sources, Blueprint(settings), si, place=about is not None)


def _free_flight(
    top: Node, about: schema.SystemSpec | None, system: System
) -> tuple[schema.LevelSpec | None, Node]:
    """A system on its own is a level with no objectives. Gives it, and the node of its ship."""
    flight = top["free_flight"]
    if flight.value is None:
        if top.report.failed:
            return None, flight
        flight = Node(top.report, top.document, flight.route, default_free_flight(system))
        if flight.value is None:
            top["bodies"].error('There is nothing to orbit. Give a body a "mass" or a "mu".')
            return None, flight
    spec = validated(schema.FreeFlightSpec, flight, system.si)
    if spec is None or about is None:
        return None, flight
    keys: dict[str, Any] = {"title": about.name, "briefing": about.description, **dict(spec)}
    return schema.LevelSpec.model_construct(format=FORMAT, system=about, **keys), flight


def _mission(node: Node, head: schema.LevelSpec | None, system: System) -> Feasibility | None:
    """Add the ship and the objectives at `node` to the blueprint, and look over the whole."""
    blueprint, items = system.blueprint, node["objectives"].items()[: schema.MAX_ITEMS]
    if abs(blueprint.settings.epoch) > blueprint.horizon:
        blueprint.settings.epoch = 0.0
        node["start_time"].error(TOO_FAR)
    start = launch(node["ship"], system) if node["ship"].value is not None else None
    goals = [goal for item in items if (goal := read_goal(item, system))]
    # Without a ship nothing will load, but the objectives can still be checked.
    mission = (
        Mission(start.entity, start.spec.acceleration) if start else Mission(blueprint.spawn(), 0.0)
    )
    if head is not None:
        if head.warp > head.max_warp:
            node["warp"].warn(f'This is above "max_warp", so the level starts at {head.max_warp}.')
        blueprint.settings.time_scale = head.time_scale
        blueprint.settings.warp = min(head.warp, head.max_warp)
        mission.max_warp, mission.time_limit = head.max_warp, head.time_limit or math.inf
        mission.score_attack = read_score_attack(
            node, head.clock, goals, start.spec.delta_v if start else 0.0
        )
    mission.objectives = tuple(goal.objective for goal in goals)
    blueprint.assign(mission)
    if start is not None:
        open_windows(blueprint, start, goals)
    goals = [
        ranged for goal in goals if (ranged := with_default_range(goal, blueprint.draft.rails))
    ]
    mission.objectives = tuple(goal.objective for goal in goals)
    blueprint.assign(mission)

    plausible = plausibility.Plausibility(system, head.time_scale if head else None)
    plausible.about_bodies()
    for owner in (*system.roster.nodes.values(), node["ship"]):
        plausibility.about_angles(owner["orbit"])
    for goal in goals:
        plausible.about_goal(goal)
    if start is not None:
        plausible.about_ship(start)
    return Feasibility(system, start, goals) if start and len(goals) == len(items) else None


def _medals(node: Node, si: bool) -> Medals:
    spec = None if node.value is None else validated(schema.MedalsSpec, node, si)
    limits = spec.model_dump(exclude_none=True) if spec else {}
    for kind, by_medal in limits.items():
        plausibility.about_medals(node[kind], by_medal)
    return Medals(**limits)


def _prompts(level: Node, si: bool) -> tuple[Prompt, ...]:
    prompts, objectives = [], len(level["objectives"].items())
    for node, spec in parts(schema.PromptSpec, level["prompts"], si, schema.MAX_ITEMS):
        if spec is not None:
            plausibility.about_prompt(node, spec, objectives)
            prompts.append(Prompt(spec.text, spec.objective and spec.objective - 1, spec.when))
    return tuple(prompts)
