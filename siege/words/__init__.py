"""All that the game says to people, as plain text that any interface can show."""
