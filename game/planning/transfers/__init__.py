"""Ways from one orbit to another, found on conics with instant burns."""
