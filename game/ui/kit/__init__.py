"""The drawing kit: palette, type, sprites, and a canvas whose buttons are commands."""
