"""Drawing the table: the camera, scenery, overlays and animation."""
