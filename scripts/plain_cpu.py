"""Verifies replays as a processor without vector or FMA instructions would.

    python -m scripts.plain_cpu [REPLAY...]

With no files, it takes the golden replays and every bundled proof. The kernels are compiled anew.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from numpy._core._multiarray_umath import __cpu_dispatch__

ROOT = Path(__file__).resolve().parent.parent
GOLDEN = sorted((ROOT / "tests/runs/golden").glob("*.replay"))

_FEATURES_OFF = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-FMA,-FMA4,-SSE4_1",
}


def verify_plainly(replays: Sequence[Path], compiled: bool) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as cache:
        more = {"TWOBURN_CACHE": cache, "NUMBA_DISABLE_JIT": "0" if compiled else "1"}
        command = [sys.executable, ROOT / "main.py", "verify", *replays]
        environment = os.environ | _FEATURES_OFF | more
        return subprocess.run(command, env=environment, capture_output=True, text=True)


def main() -> None:
    replays = [*map(Path, sys.argv[1:])] or [*GOLDEN, *sorted(ROOT.glob("levels/*/*.replay"))]
    done = verify_plainly(replays, compiled=True)
    if done.returncode:
        print(done.stdout + done.stderr)
    print(f"{done.stdout.count(': verified')} of {len(replays)} verified")
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
