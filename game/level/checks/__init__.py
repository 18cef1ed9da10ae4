"""What is wrong with a level: its values, its names, and whether it can be flown."""
