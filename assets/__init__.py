"""Art, fonts and game data."""
