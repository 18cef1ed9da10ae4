"""Flying by hand near the ground, in the air and at a station: the keys and the warp."""
