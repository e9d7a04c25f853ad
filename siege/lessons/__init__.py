"""Lessons, the quiz and exercises, all played on the real engine."""
