"""The table and the hex map. They answer questions of space and know no rule."""
