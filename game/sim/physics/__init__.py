"""Bodies on rails, the forces on a ship, and its path under them."""
