"""From JSON to a World."""
