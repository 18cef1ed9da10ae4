"""Corrects burns on the real path, until it passes where it should."""
