"""Coverage-guided fuzzing of everything that reads an author's file. Needs `pip install atheris`.

    python -m scripts.fuzz_levels TARGET [-max_total_time=60] [CORPUS_FOLDER]

The targets are level, quantity, plan, table, ephemeris, manifest and archive.
A UserError is the right answer to bad input; anything else is a finding.
"""

import contextlib
import sys
import tempfile
import typing
from pathlib import Path

import atheris

import game.sim  # noqa: F401 - numba cannot compile what is instrumented

with atheris.instrument_imports(include=["game"]):
    from game import units
    from game.errors import UserError
    from game.files import jsonc, paths
    from game.level import check_level, level_from_document, load_level, load_plan
    from game.level.checks import summary
    from game.level.files import bundled
    from game.level.importers import import_level
    from game.level.packs.archive import zipped
    from game.level.packs.reading import open_pack
    from game.level.packs.sharing import zip_of
    from tests.level.importers import samples
    from tests.level.packs.making import files, write_folder

_STARTER = paths.ASSETS / "starter-level.json"
_LEVEL = load_level(_STARTER)
_SEEDS = {
    "level": [path.read_bytes() for path in (_STARTER, *bundled().values())],
    "quantity": [text.encode() for text in ("384,400.5 km", "5.97×10²⁴ kg", "4 km s-1", "2%")],
    "plan": [b'{"format": 1, "burns": [{"at": "5 h", "prograde": "1 km/s", "normal": -3}]}'],
    "table": [
        b"# note\npl_name,hostname,default_flag,pl_orbper,pl_orbsmax,pl_bmasse,pl_rade,pl_orbeccen,"
        b"st_mass,st_rad\nX b,X,1,30,0.2,5,1.5,0.01,1.1,1\nX c,X,1,90,,,2,0.02,1.1,\n",
        b"<system><name>X</name><binary><period>4</period><star><mass>1</mass></star><star><radius>"
        b"0.3</radius></star><planet><period>90</period><mass>1</mass></planet></binary></system>",
    ],
    "ephemeris": [
        text.encode()
        for text in (
            *(samples.horizons(samples.CERES_ELEMENTS, way) for way in ("csv", "labelled")),
            *(samples.horizons(layout="bare"), samples.KINDS["moon"], samples.KINDS["planet"]),
            *(samples.TLE, samples.TLE.replace("3\n", "\n").replace("7\n", "\n")),
            *samples.OMM_FILES.values(),
        )
    ],
    "manifest": [files()["pack.json"].encode()],
    "archive": [zipped({name: text.encode() for name, text in files().items()})],
}


def level(file: Path) -> None:
    summary.as_text(file.name, check_level(file), 1.0)


def quantity(file: Path) -> None:
    text = jsonc.decode(file.read_bytes())
    for dimension in typing.get_args(units.Dimension):
        with contextlib.suppress(UserError):
            assert abs(units.parse(text, dimension)) <= units.LARGEST


def plan(file: Path) -> None:
    load_plan(file, _LEVEL)


def table(file: Path) -> None:
    document, _ = import_level(file, None)
    level_from_document(document)
    jsonc.dumps(document).encode()


def manifest(file: Path) -> None:
    _use(write_folder(file.with_name("pack"), files() | {"pack.json": file.read_bytes()}))


def archive(file: Path) -> None:
    _use(file.replace(file.with_suffix(".zip")))


def _use(path: Path) -> None:
    with open_pack(path) as pack:
        if not pack.broken:
            zip_of(pack)
        assert not any(entry.faults for entry in pack.entries), pack.all_problems()


def main() -> None:
    targets = {target.__name__: target for target in (level, quantity, plan, table)}
    targets |= {"ephemeris": table, "manifest": manifest, "archive": archive}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        file, seeds = Path(scratch) / "input.json", Path(scratch) / "seeds"
        seeds.mkdir()
        for number, seed in enumerate(_SEEDS[sys.argv[1]]):
            (seeds / str(number)).write_bytes(seed)

        def attempt(data: bytes) -> None:
            file.write_bytes(data)
            with contextlib.suppress(UserError):
                targets[sys.argv[1]](file)

        for seed in _SEEDS[sys.argv[1]]:
            attempt(seed)  # Kernels compile here, outside the time limit.
        atheris.Setup([sys.argv[0], "-timeout=10", *sys.argv[2:], str(seeds)], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
