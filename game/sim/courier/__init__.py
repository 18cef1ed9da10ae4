"""Courier: a score attack whose jobs are dealt as it goes, from a seed and the ship's orbit."""
