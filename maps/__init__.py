"""The layouts and scenarios that ship with the game."""
