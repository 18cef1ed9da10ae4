"""Runs Twoburn from a checkout; `twoburn` does the same once installed."""

from game.cli import main

if __name__ == "__main__":
    main()
