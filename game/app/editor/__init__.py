"""The player as an author: their own levels and packs, and editing a level on the map."""
