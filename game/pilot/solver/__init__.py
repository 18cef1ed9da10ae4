"""Finds a winning flight for a level: first guesses on conics, corrected in the real game."""

from game.pilot.solver.solution import NoSolution, Solution, solve

__all__ = ["NoSolution", "Solution", "solve"]
