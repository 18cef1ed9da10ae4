"""Stars, planets, moons and belts."""
