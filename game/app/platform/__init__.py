"""The window, child processes and the clock."""
