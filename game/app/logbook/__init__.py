"""Free flight's logbook, in the window."""
