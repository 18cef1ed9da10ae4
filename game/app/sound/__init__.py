"""Sound, all of it synthesised."""
