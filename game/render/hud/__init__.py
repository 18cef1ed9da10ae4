"""The panels around a flight. Each is laid out first, so that labels can keep clear of it."""
