"""Lessons: short demonstrations, written as data and played by the engine."""
