"""Packs: folders and zips of levels to share."""
