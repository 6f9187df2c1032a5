"""Mordheim on a flat table, a module per rulebook section. A scenario enters through `hooks`."""
