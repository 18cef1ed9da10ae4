"""Landing, diving and docking in the window."""
