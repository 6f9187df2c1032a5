"""Tells a player all that is wrong with a map or a roster of their own, before a game needs it."""
