"""Guesses what a mistyped name was meant to be."""

import difflib
from collections.abc import Collection

from game.files.jsonc import quoted


def closest(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` is most likely a slip for."""
    folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word[:100].casefold(), folded, n=1, cutoff=0.65)
    return folded[close[0]] if close else None


def suggestion(word: str, choices: Collection[str]) -> str:
    """A "did you mean", or else the choices if they are few."""
    if (close := closest(word, choices)) is not None:
        return f"Did you mean {quoted(close)}?"
    if 0 < len(choices) <= 24:
        return f"Choose from {', '.join(map(quoted, choices))}."
    return "Check the spelling."
