"""The ends of a stage that touch the ground or the air."""
