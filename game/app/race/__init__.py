"""Racing and practice: ghosts, the key display, rewinding and the split screen."""
