"""How long `check` takes, start-up included, and how it grows with the number of bodies."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.files import jsonc, paths
from game.level import catalogue, schema


def _system(count: int) -> str:
    sun = {"name": "Sun", "mass": "1 M_sun", "radius": "1 R_sun"}
    rocks = [
        {
            "name": f"Rock {i}",
            "mass": "1e20 kg",
            "radius": "200 km",
            "orbit": {"around": "Sun", "semi_major_axis": f"{1 + i / 500} AU", "mean_anomaly": i},
        }
        for i in range(count - 1)
    ]
    return json.dumps({"bodies": [sun, *rocks]})


def _check(file: str) -> float:
    started = time.perf_counter()
    command = [sys.executable, str(paths.PACKAGE.parent / "main.py"), "check", file]
    subprocess.run(command, capture_output=True, check=False)
    return time.perf_counter() - started


def main() -> None:
    files = {f"{count:,} bodies": _system(count) for count in (500, 1000, 2000, 4000)}
    files["refused: too many bodies"] = _system(schema.MAX_BODIES + 1)
    files["refused: too many values"] = "[" + "0," * (jsonc.MAX_VALUES + 1)
    print(f"{'check sol':32}{min(_check('sol') for _ in range(3)):6.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        for label, text in files.items():
            (file := Path(folder) / "system.json").write_text(text)
            print(f"{'check, ' + label:32}{_check(str(file)):6.2f} s")
    started = time.perf_counter()
    entries = [*catalogue.systems(), *(e for pack in catalogue.packs() for e in pack.entries)]
    loaded = [entry for entry in entries if entry.level]
    print(f"{f'load {len(loaded)} bundled files':32}{time.perf_counter() - started:6.2f} s")


if __name__ == "__main__":
    main()
