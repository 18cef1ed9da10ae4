"""Clipped, anti-aliased shapes and text, in pixels."""
