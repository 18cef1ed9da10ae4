"""A replay as a GIF or a video."""
