"""Twoburn, an arcade game of real orbital flight."""

import os

# pygame greets on standard output when imported, which would spoil every command's answer.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
