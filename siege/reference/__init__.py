"""What the rulebook shows besides its text: diagrams and tables, all worked out by the engine."""
