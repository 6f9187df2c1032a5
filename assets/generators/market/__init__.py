"""Paints the night market: its paving, scenery, markers, lanterns and key art."""
