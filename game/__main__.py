"""`python -m game`, and the start of the download's executable."""

import multiprocessing
import sys

from game.app.platform import child
from game.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if hasattr(sys, "frozen") and sys.argv[1:2] == [child.FLAG]:
        child.serve(*sys.argv[2:])
    else:
        main()
