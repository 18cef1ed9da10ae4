"""The map of a flight: the ship, its path and its goals."""
