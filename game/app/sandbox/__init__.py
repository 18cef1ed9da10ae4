"""The gravity sandbox in the window: its tab, its scene and its panels."""
