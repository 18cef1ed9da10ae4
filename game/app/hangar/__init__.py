"""Colours for the ship and its trail, which medals open."""
