"""Reads a level or a system, and finds everything that is wrong with it in one run."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.files import jsonc
from game.level import schema
from game.level.checks import bare_numbers, plausibility, presentation
from game.level.checks.feasibility import Feasibility
from game.level.checks.surfaces import check_surfaces
from game.level.checks.validation import validated
from game.level.courier import read_courier
from game.level.fields import FORMAT
from game.level.files import locate, open_system, opened
from game.level.goals import Goal, read_goals
from game.level.launch_window import open_windows
from game.level.level import TOO_FAR, Blueprint, Burn, Level, Medals, Prompt
from game.level.orbits import rail_time
from game.level.packs.pictures import find_pictures
from game.level.problems import KeysError, LevelError, Node, Problem, Report
from game.level.score_attack import read_score_attack
from game.level.ship import Start, default_free_flight, launch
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
    if top.given("levels") and not top.given("system", "bodies"):
        top.error("This is a pack's manifest, not a level. A pack is the whole folder, or its zip.")
        return None
    alone = not top.given("system") and bool(top.given("bodies") or not top.given("ship", "title"))
    source = top if alone else open_system(top["system"], path and path.parent, files)
    si = source is None or not source.given("G")
    about = None if source is None else validated(schema.SystemSpec, source, si)
    si = si and not (source and source.given("G"))  # A misspelt G is known only by now.
    if alone:
        system = _system([top], about, 0.0, si)
        head, flight = _free_flight(top, about, system)
    else:
        head, flight = validated(schema.LevelSpec, top, si), top
        if top.given("extras"):
            validated(schema.ExtrasSpec, top["extras"], si)
        system = _system(
            [source, top["extras"]] if source else [], about, _start_time(top, about, head), si
        )
    feasibility = _mission(flight, head, system)
    medals, prompts = _medals(flight["medals"], si), _prompts(flight, si)
    route = parts(schema.RouteBurnSpec, flight["route"], si, schema.MAX_ITEMS)
    burns = [Burn(**dict(spec)) for _, spec in route if spec is not None]
    if feasibility is not None:
        feasibility.about_objectives()
        feasibility.about_medals(flight["medals"], medals)
        feasibility.about_route([node for node, spec in route if spec], burns, flight["route"])
        feasibility.about_time(flight["time_limit"])
    pictures = find_pictures(system.roster.nodes, files)
    if top.report.failed or head is None or about is None or source is None:
        return None
    return Level(
        name=name,
        path=path,
        title=head.title,
        author=head.author,
        briefing=head.briefing,
        debrief=head.debrief,
        guided=head.guided,
        system_name=about.name,
        source=about.source,
        si=si,
        time_scale=head.time_scale,
        warp=system.blueprint.settings.warp,
        max_warp=head.max_warp,
        start_date=None if about.epoch is None else about.epoch + system.blueprint.settings.epoch,
        medals=medals,
        prompts=prompts,
        route=tuple(sorted(burns, key=lambda burn: burn.at)),
        warnings=top.report.problems,
        document=top.value if alone else {**top.value, "system": source.value},
        files=tuple(files),
        pictures=pictures,
        blueprint=system.blueprint,
    )


def _system(sources: list[Node], about: schema.SystemSpec | None, start: float, si: bool) -> System:
    settings = Settings(G=(about and about.G) or sol.G, epoch=start)
    return System(
        sources, Blueprint(settings), si, about is not None, about.epoch if about else None
    )


def _start_time(top: Node, about: schema.SystemSpec | None, head: schema.LevelSpec | None) -> float:
    try:
        return rail_time(head.start_time, about.epoch, "start_time") if head and about else 0.0
    except KeysError as error:
        error.report(top)
        return 0.0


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
    blueprint = system.blueprint
    if abs(blueprint.settings.epoch) > blueprint.horizon:
        blueprint.settings.epoch = 0.0
        node["start_time"].error(TOO_FAR)
    start = launch(node["ship"], system) if node["ship"].value is not None else None
    read, read_bonus = read_goals(node, system)
    goals, bonus = list(filter(None, read)), list(filter(None, read_bonus))
    singles = [single for goal in goals + bonus for single in goal.singles()]
    if len(singles) > schema.MAX_ITEMS:
        node["objectives"].error(f"With their parts there are more than {schema.MAX_ITEMS:,}.")
    if start is not None:
        blueprint.assign(_rules(node, head, start, goals, bonus, blueprint.settings))
        open_windows(blueprint, start, singles)
        read_courier(node, system, start)
    plausible = plausibility.Plausibility(system, head.time_scale if head else None)
    if start is not None:
        plausible.about_ship(start)
    plausible.about_bodies()
    for owner in (*system.roster.nodes.values(), node["ship"]):
        bare_numbers.about_angles(owner["orbit"])
    for goal in singles:
        plausible.about_goal(goal)
    check_surfaces(system, start, singles)
    return Feasibility(system, start, goals) if start and None not in read else None


def _rules(
    node: Node,
    head: schema.LevelSpec | None,
    start: Start,
    goals: list[Goal],
    bonus: list[Goal],
    settings: Settings,
) -> Mission:
    mission = Mission(start.entity, start.spec.acceleration, tuple(g.objective for g in goals))
    mission.bonus = tuple(goal.objective for goal in bonus)
    if head is not None:
        if head.warp > head.max_warp:
            node["warp"].warn(f'This is above "max_warp", so the level starts at {head.max_warp}.')
        settings.time_scale, settings.warp = head.time_scale, min(head.warp, head.max_warp)
        mission.max_warp, mission.time_limit = head.max_warp, head.time_limit or math.inf
        mission.burn_warp = min(head.burn_warp, head.max_warp)
        mission.score_attack = read_score_attack(node, head.clock, goals, start.spec.delta_v)
    return mission


def _medals(node: Node, si: bool) -> Medals:
    spec = None if node.value is None else validated(schema.MedalsSpec, node, si)
    limits = spec.model_dump(exclude_none=True) if spec else {}
    for kind, by_medal in limits.items():
        presentation.about_medal_order(node[kind], by_medal)
    return Medals(**limits)


def _prompts(level: Node, si: bool) -> tuple[Prompt, ...]:
    prompts, objectives = [], len(level["objectives"].items())
    for node, spec in parts(schema.PromptSpec, level["prompts"], si, schema.MAX_ITEMS):
        if spec is not None:
            presentation.about_prompt(node, spec, objectives)
            prompts.append(Prompt(spec.text, spec.objective and spec.objective - 1, spec.when))
    return tuple(prompts)
