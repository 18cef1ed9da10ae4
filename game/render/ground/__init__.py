"""The ground and the air: the horizon view, the lander, its instruments, and marks on the map."""
