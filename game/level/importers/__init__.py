"""From outside data to a playable level."""
