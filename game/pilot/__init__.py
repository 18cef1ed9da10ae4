"""Everything that turns an intention into commands: assists, plans and the solver."""
