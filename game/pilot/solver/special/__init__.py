"""The solver's moves for oriented orbits, holds, groups and solid bodies."""
