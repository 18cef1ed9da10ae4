"""N-body scenarios, in which every body pulls on every other."""
