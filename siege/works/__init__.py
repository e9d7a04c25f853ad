"""A layout, its placement checks, and the chain of posts built from it."""
