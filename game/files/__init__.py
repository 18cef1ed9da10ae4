"""Folders, text and JSON with positions, and writes that a kill cannot spoil."""
