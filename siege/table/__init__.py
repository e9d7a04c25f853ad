"""The table: measures, shapes, bases, roads, terrain and a clear way across it."""
