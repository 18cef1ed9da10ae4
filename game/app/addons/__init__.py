"""Features of a flight, one to a module, each attached through the hooks of `AddOn`."""
