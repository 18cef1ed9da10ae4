"""The guide: from a readout, the next burn and when to make it."""
