"""What a Courier tour adds to the picture of a flight."""
