"""A position as pixels."""
