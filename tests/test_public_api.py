"""What a release offered, every later one offers. Lines are only ever added to the list.

After adding to the API, append the new lines that `python -m tests.test_public_api` prints.
"""

import inspect
from pathlib import Path

import click

import game.orbit
import game.sim
from game.cli import twoburn

PROMISED = Path(__file__).with_name("public_api.txt")
# The rest of a World serves the game's own layers.
WORLD = {"spawn", "despawn", "set", "remove", "get", "find", "each", "time", "ticks", "settings"}


def parameters(name, function):
    """One line each, so that adding an optional one breaks nothing."""
    found = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    required = [one.name for one in found if one.default is one.empty]
    yield f"{name}({', '.join(required)})"
    for place, one in enumerate(found):
        if one.default is not one.empty:
            where = "keyword" if one.kind is one.KEYWORD_ONLY else place
            yield f"{name} {where}: {one.name}={one.default!r}"


def members(name, thing):
    if inspect.ismodule(thing):
        yield from (f"{name}.{key}" for key in vars(thing) if key.isupper())
        return
    yield from parameters(name, thing)
    for key, member in vars(thing).items() if inspect.isclass(thing) else ():
        if key.startswith("_") or (thing is game.sim.World and key not in WORLD):
            continue
        is_method = inspect.isfunction(member)
        yield from parameters(f"{name}.{key}", member) if is_method else [f"{name}.{key}"]


def _shown(parameter):
    return (
        parameter.opts[-1] if isinstance(parameter, click.Option) else parameter.human_readable_name
    )


def commands():
    context = click.Context(twoburn)
    for name in twoburn.list_commands(context):
        found = twoburn.get_command(context, name).params
        yield " ".join(["twoburn", name, *(_shown(one) for one in found if one.required)])
        options = (one for one in found if isinstance(one, click.Option))
        yield from (f"twoburn {name} {flag}" for one in options for flag in one.opts)


def offered():
    for package in (game.orbit, game.sim):
        for name in package.__all__:
            yield from members(f"{package.__name__}.{name}", getattr(package, name))
    world = game.sim.World()
    planet = world.spawn(game.sim.Body("Planet", mu=1))
    ship = world.spawn(game.sim.Ship((1, 0, 0), (0, 1, 0), planet))
    yield from (f"game.sim.World.{key}" for key in vars(world) if key in WORLD)
    for name, result in {
        "game.sim.around": game.sim.around(world, ship),
        "game.orbit.hohmann": game.orbit.hohmann(1, 1, 2),
        "game.orbit.bielliptic": game.orbit.bielliptic(1, 1, 2, 3),
    }.items():
        yield from (f"{name}().{key}" for key in inspect.signature(type(result)).parameters)
    yield from commands()


def promised():
    return PROMISED.read_text(encoding="utf-8").splitlines()


def test_all_that_was_promised_is_still_offered():
    assert sorted(set(promised()) - set(offered())) == []


def test_nothing_is_offered_by_accident():
    assert sorted(set(offered()) - set(promised())) == []


if __name__ == "__main__":
    known = set(promised())
    print(*(line for line in offered() if line not in known), sep="\n")
