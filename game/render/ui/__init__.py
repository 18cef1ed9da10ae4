"""The theme, and what screens share besides their widgets."""
