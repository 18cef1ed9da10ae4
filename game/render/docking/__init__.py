"""The close-up of a docking, in the frame of the station."""
