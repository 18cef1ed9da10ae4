"""Ways to play beyond the campaign: Courier and Daily. Both are made of ordinary levels."""
