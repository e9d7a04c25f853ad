"""The governor's revolt: provinces, revenue, wars, rebels and the Senate, and the armies that they bring to Rome."""
