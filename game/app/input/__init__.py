"""Keys, buttons and sticks, turned into named actions."""
