"""Twoburn, an arcade game of real orbital flight."""
