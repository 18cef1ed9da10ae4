"""Boards: a folder of runs, verified, ranked, and written as a static site."""
