"""What a ship is asked to do, and the referee that judges it."""
