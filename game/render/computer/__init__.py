"""What the flight computer draws."""
