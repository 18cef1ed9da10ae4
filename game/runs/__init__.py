"""Replays, records and saved flights."""
