"""Fuzzes the readers of scenario and universe files. It needs atheris.

    python -m scripts.fuzz_scenarios -max_total_time=60

A file must either be refused with a UserError, or load, run, save and load again.
"""

import contextlib
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

# Kernels are imported first, since numba cannot compile instrumented code.
import game.sim  # noqa: F401
from game.errors import UserError
from game.files import paths
from game.sandbox.warmup import warm_up

with atheris.instrument_imports(include=["game"]):
    from game.sandbox.catalogue import load_scenario
    from game.sandbox.run import ScenarioRun
    from game.sandbox.scenario_file import write_scenario

SAMPLES = paths.PACKAGE.parent / "tests" / "sandbox" / "samples"


def try_file(folder: Path, data: bytes) -> None:
    (folder / "input.txt").write_bytes(data)
    try:
        scenario = load_scenario(folder / "input.txt")
    except UserError:
        return
    if len(scenario.bodies) > 50:
        return
    with contextlib.suppress(UserError):
        run = ScenarioRun(scenario, 2, 1e-3, 100)
        run.go_toward(2)
        run.energy_error()
    write_scenario(scenario, folder / "saved.json")
    assert len(load_scenario(folder / "saved.json").bodies) == len(scenario.bodies)


def main() -> None:
    warm_up()
    warnings.simplefilter("error")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        corpus = shutil.copytree(SAMPLES, folder / "corpus")
        shutil.copy(paths.ASSETS / "scenarios" / "moth.json", corpus)
        atheris.Setup([*sys.argv, "-timeout=10", str(corpus)], lambda data: try_file(folder, data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
