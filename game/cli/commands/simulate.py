"""`simulate`: an N-body run, drawn as a GIF."""

import json
import math
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game import units
from game.cli import options

if TYPE_CHECKING:
    from game.sandbox.run import ScenarioRun

_FPS = 25
_WIDEST = 3000  # pixels; memory grows with the square
_MOST_FRAMES = 1_000_000


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="SCENARIO")
@click.argument("steps", metavar="STEPS", type=click.IntRange(0, 10**12))
@click.argument("dt_text", metavar="DT")
@click.argument("width", metavar="WIDTH", type=click.IntRange(16, _WIDEST))
@click.argument("every", metavar="EVERY", type=click.IntRange(min=1))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The GIF to write (default: output/SCENARIO.gif).",
)
@click.option(
    "--leapfrog/--adaptive",
    default=None,
    help="Plain fixed steps, or as many substeps as accuracy needs (the default, unless the "
    "scenario chooses).",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
def command(
    name: str,
    steps: int,
    dt_text: str,
    width: int,
    every: int,
    output: Path | None,
    leapfrog: bool | None,
    as_json: bool,
) -> None:
    """Let every body pull on every other, and draw it as a GIF.

    Takes STEPS steps of DT (60, or "1 d"), and draws every EVERYth one WIDTH pixels wide.
    SCENARIO is a bundled name, or a scenario, star system, level or universe (.txt) file.
    """
    from game.sandbox.catalogue import find_scenario, load_scenario
    from game.sandbox.run import ScenarioRun

    frames = steps // every + 1
    if frames > _MOST_FRAMES:
        fix = f"That makes {frames:,} frames, and the limit is {_MOST_FRAMES:,}. Raise it."
        raise click.BadParameter(fix, param_hint="EVERY")
    path = find_scenario(name)
    scenario = load_scenario(path)
    if leapfrog is not None:
        scenario = replace(scenario, integrator="leapfrog" if leapfrog else "adaptive")
    output = output or Path("output") / f"{path.stem}.gif"
    if output.suffix.lower() != ".gif":
        raise click.BadParameter("Give a name that ends in .gif.", param_hint="--output")
    run = ScenarioRun(scenario, steps, _time_step(dt_text, scenario.si), width)
    with _ending_tidily():
        _film(run, steps, width, every, output)
    _report(run, frames, output, as_json)


def _time_step(text: str, si: bool) -> float:
    dt = options.quantity(text, "time", si, "DT")
    if dt < 1 / units.LARGEST:
        raise click.BadParameter(f"A step must be positive, not {text}.", param_hint="DT")
    return dt


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """Treat a request to terminate like Ctrl+C, so that the unfinished file is removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _film(run: "ScenarioRun", steps: int, width: int, every: int, output: Path) -> None:
    from game.gif import writing_gif
    from game.render.sandbox.film import Film

    film = Film(run, width)
    with (
        writing_gif(output, _FPS) as gif,
        click.progressbar(length=max(steps, 1), label="Simulating", file=sys.stderr) as bar,
    ):
        gif.add(film.frame())
        while (before := run.done) < steps:
            film.ink(run.go_toward(min(steps, (before // every + 1) * every)))
            if run.done % every == 0:
                gif.add(film.frame())
            bar.update(run.done - before)


def _report(run: "ScenarioRun", frames: int, output: Path, as_json: bool) -> None:
    from game.sandbox.run import LARGE_ENERGY_ERROR
    from game.sandbox.systems import upsets

    error, end = run.energy_error(), run.scenario.at(run.simulation)
    warnings = upsets(run.scenario, end)
    if not error <= LARGE_ENERGY_ERROR:
        fix = "Use a smaller DT, or --adaptive."
        if end.integrator == "adaptive":
            fix = 'Bodies all but collided: give the scenario a "softening".'
        warnings.append(f"The energy error is large, so this is not the true motion. {fix}")
    if as_json:
        result = {
            "steps": run.done,
            "frames": frames,
            "gif": str(output),
            "energy_error": error if math.isfinite(error) else None,
            "integrator": end.integrator,
            "warnings": warnings,
            "bodies": [
                {"name": body.name, "position": body.position, "velocity": body.velocity}
                for body in end.bodies
            ],
        }
        click.echo(json.dumps(result))
    else:
        click.echo(f"Wrote {output}: {frames:,} frames of {run.done:,} {end.integrator} steps.")
        click.echo(f"Relative energy error: {error:.1e}")
        if any(body.around for body in end.bodies) and not warnings:
            click.echo("Every orbit has kept its size and shape.")
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
