"""Paints the space map's hexes, the nebula behind it and the freighter's key art."""
