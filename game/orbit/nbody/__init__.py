"""Systems in which every body pulls on every other."""
