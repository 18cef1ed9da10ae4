"""What is printed on the key at each position of the player's own keyboard."""

import itertools
import unicodedata
from typing import Any

import pygame

_NAMES = {
    pygame.KSCAN_RETURN: "Enter",
    pygame.KSCAN_ESCAPE: "Esc",
    pygame.KSCAN_SPACE: "Space",
    pygame.KSCAN_TAB: "Tab",
    pygame.KSCAN_BACKSPACE: "Backspace",
    pygame.KSCAN_DELETE: "Del",
    pygame.KSCAN_LSHIFT: "Shift",
    pygame.KSCAN_RSHIFT: "Right Shift",
    pygame.KSCAN_LCTRL: "Ctrl",
    pygame.KSCAN_LALT: "Alt",
    pygame.KSCAN_PAGEUP: "PgUp",
    pygame.KSCAN_PAGEDOWN: "PgDn",
    pygame.KSCAN_LEFT: "←",
    pygame.KSCAN_RIGHT: "→",
    pygame.KSCAN_UP: "↑",
    pygame.KSCAN_DOWN: "↓",
}
SCANCODES = range(1, 512)
# The keycode of a key that types nothing is its scancode with this bit set.
_NO_CHARACTER = 1 << 30
# The alphabets that keyboards carry: Latin to Georgian, and extended Latin to punctuation.
_ALPHABETS = (range(0x21, 0x1100), range(0x1E00, 0x2070))


def read_layout() -> dict[int, str]:
    """The character at each scancode. pygame maps only the other way, so try every letter."""
    # The wrapper looks a keycode up by its scancode, so wrapping the scancodes gives them back.
    scancodes: Any = range(SCANCODES.stop)
    scancode_of: Any = pygame.key.ScancodeWrapper(scancodes)
    layout = {scancode_of[code]: chr(code) for code in itertools.chain(*_ALPHABETS)}
    layout.pop(pygame.KSCAN_UNKNOWN, None)
    return layout


def key_label(scancode: int, layout: dict[int, str]) -> str:
    if scancode in _NAMES:
        return _NAMES[scancode]
    if character := layout.get(scancode):
        if unicodedata.combining(character):
            return f"◌{character}"
        return character.upper() if len(character.upper()) == 1 else character
    return pygame.key.name(scancode | _NO_CHARACTER, use_compat=False) or f"Key {scancode}"
