"""Orbital mechanics."""
