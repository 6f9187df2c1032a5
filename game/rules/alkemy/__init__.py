"""Alkemy, by the February 2014 rulebook, on a flat table."""
