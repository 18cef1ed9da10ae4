"""The flight computer: planned burns, what lies along a path, and transfer windows.

It only reads the world. What it does to a flight, it does through the player's Controls.
"""
