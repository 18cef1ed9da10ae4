"""Named manoeuvres, targeting and costs: what the guide, flight computer and solver share."""
