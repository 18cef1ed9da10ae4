"""Coverage-guided fuzzing of replays, saves and record files. Needs `pip install atheris`.

    python -m scripts.fuzz_runs replay|save|record [-max_total_time=60] [CORPUS_FOLDER]

Anyone can make digests that fit, so each input is given them and goes on to be flown and drawn.
A UserError is the right answer to bad input; anything else is a finding.
"""

import contextlib
import inspect
import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

import atheris

# numba cannot compile what is instrumented, so the modules with kernels are imported first.
from game.errors import UserError
from game.pilot.cockpit import Cockpit
from game.render import warmup  # noqa: F401
from game.render.bodies import scenery  # noqa: F401
from game.render.draw.framebuffer import blank
from game.render.flight.frame import Options
from game.render.ground import landscape  # noqa: F401
from game.sim import serialise, snapshot
from game.sim.command import FULL, Command

with atheris.instrument_imports(include=["game"]):
    from game.app.runs.replay_view import ReplayView
    from game.runs import export, verify
    from game.runs.identity import digest, level_hash
    from game.runs.records import Records
    from game.runs.replay import read_replay
    from game.runs.saves import FORMAT, Save, save_of
    from game.runs.stored import read_stored

_TESTS = Path(__file__).resolve().parent.parent / "tests/runs"
_SEEDS = {
    "replay": [_TESTS / "samples/format-1.replay", _TESTS / "golden/moonshot.replay"],
    "save": [_TESTS / "samples/format-1.save"],
    "record": [_TESTS / "samples/format-1.record.json"],
}
_ODD = (
    *(0, 1, -1, 2, 59, 10**6, 10**12, 2**63 - 1, 0.0, 1e-300, 1e-9, 0.5, 1e30, 1e99, 1e300, -1e99),
    *(None, True, "", "\ud800\0", "won", "../x", [], {}, [0.0, 0.0, 0.0]),
)
_SIZE = (320, 180)


def replay(file: Path) -> None:
    read = read_replay(file)
    read = read.model_copy(update={"hash": level_hash(read.level)}).sealed()
    verify.verify(read)
    showing = ReplayView(read, read.load_level())
    for share in (0.3, 1.0, 0.1):
        showing.go_to(share * read.result.ticks)
        showing.update(0.1, _SIZE, Options())
        showing.draw(blank(_SIZE))


def save(file: Path) -> None:
    read = read_stored(file, Save, "save", FORMAT)
    digest(read.world)
    recorder = read.resumed(read.run.load_level())
    recorder.world.budget.limit = 100_000
    for command in (Command(prograde=FULL), Command(warp=50)):
        Cockpit(recorder.world).cue  # noqa: B018 - it reads the instruments
        recorder.fly(command, 20)
    save_of(recorder, 1.0)


def record(file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "records").mkdir()
        (Path(folder) / f"records/{'0' * 16}.json").write_bytes(file.read_bytes())
        runs = Records(lambda complaint: None, Path(folder)).every_run()
        export.history_file(runs)
        for book, run in runs:
            export.splits_file(book.title, ["one", "two"], book.history)
            book.replay_of(run)


def _mutated(data: bytes, most: int, seed: int) -> bytes:
    """Mostly one value of the JSON, since changed bytes seldom get past the parser."""
    chance = random.Random(seed)
    try:
        root = json.loads(data)
    except (ValueError, RecursionError):
        root = None
    places = _places(root)
    if not places or chance.random() < 0.2:
        return atheris.Mutate(data, most)
    holder, key = chance.choice(places)
    other, its_key = chance.choice(places)
    roll = chance.random()
    if roll < 0.1:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(other[its_key] if roll < 0.3 else chance.choice(_ODD)))
    return json.dumps(root).encode()[:most]


def _places(data: Any) -> list[tuple[Any, Any]]:
    if not isinstance(data, dict | list):
        return []
    keys = data if isinstance(data, dict) else range(len(data))
    return [place for key in keys for place in ((data, key), *_places(data[key]))]


def main() -> None:
    targets = {target.__name__: target for target in (replay, save, record)}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(__doc__)
    verify.SECONDS_LIMIT = 1.0
    for module in (serialise, snapshot):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as scratch:
        file, seeds = Path(scratch) / "input", Path(scratch) / "seeds"
        seeds.mkdir()
        for seed in _SEEDS[sys.argv[1]]:
            (seeds / seed.name).write_bytes(seed.read_bytes())

        def attempt(data: bytes) -> None:
            file.write_bytes(data)
            with contextlib.suppress(UserError):
                targets[sys.argv[1]](file)

        options = ["-timeout=60", "-max_len=20000", *sys.argv[2:], str(seeds)]
        atheris.Setup([sys.argv[0], *options], attempt, custom_mutator=_mutated)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
