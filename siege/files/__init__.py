"""Maps, scenarios and saves, read and written."""
