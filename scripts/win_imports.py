"""Imports every object of some files, and one of each kind from the tests, and proves each.

python -m scripts.win_imports [FILE]...
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from game.errors import UserError
from game.files import jsonc
from game.level import level_from_document
from game.level.importers.ephemerides import ephemeris_mission, reader_for
from game.pilot.demonstration import demonstrate
from game.runs.recorder import record
from tests.level.importers.samples import KINDS


def objects(texts: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    for file, text in texts.items():
        for name in dict.fromkeys(one.identity for one in reader_for(text)(text, file)):
            yield file, text, name


def main(files: list[str]) -> int:
    texts = KINDS | {Path(file).name: jsonc.read_text(Path(file)) for file in files}
    won = lost = refused = 0
    for file, text, name in objects(texts):
        try:
            document, _ = ephemeris_mission(reader_for(text), text, file, name)
        except UserError as error:
            print(f"{name}: refused. {error}")
            refused += 1
            continue
        level, began = level_from_document(document), time.process_time()
        try:
            result = record(level, demonstrate(level)).result
            verdict = f"won in {result.seconds:.0f} s with {result.delta_v:,.0f} m/s"
            won += 1
        except UserError as error:
            verdict = f"NOT WON. {error}"
            lost += 1
        tank, spent = document["ship"]["delta_v"], time.process_time() - began
        print(f"{name}: {verdict}, of {tank}; {len(level.warnings)} warnings; {spent:.1f} CPU s")
    print(f"{won} won, {lost} not won, {refused} refused")
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
