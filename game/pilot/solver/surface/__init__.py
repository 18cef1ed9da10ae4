"""The solver's moves to and from the ground, and through air."""
