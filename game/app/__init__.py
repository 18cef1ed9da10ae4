"""The window, its loop, input, sound, settings and scenes."""
