"""The flight scene, and the add-ons that every flight has."""
