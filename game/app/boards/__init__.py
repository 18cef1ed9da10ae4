"""A community's boards inside the game."""
