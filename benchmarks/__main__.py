"""Runs every benchmark, or those named, each in a process of its own."""

import os
import platform
import subprocess
import sys
from pathlib import Path


def main() -> None:
    every = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failed = False
    for name in sys.argv[1:] or every:
        print(f"\n== {name}", flush=True)
        failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
