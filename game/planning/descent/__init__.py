"""Flight near the ground and through air: landing, ascent, entry and aerocapture."""
