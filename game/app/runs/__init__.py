"""Runs in the game: recording, records, ghosts, saves, the marathon and the replay viewer."""
