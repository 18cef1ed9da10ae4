"""The window, its loop, input, sound, settings and scenes."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
