"""Seeded programs that bake the pictures and tilesets. Run one with `python -m`."""
