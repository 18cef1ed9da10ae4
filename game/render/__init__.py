"""Drawing. It is handed finished readouts, and changes nothing in a flight."""
