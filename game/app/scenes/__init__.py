"""The screens of the game, and the tabs of its menu."""
