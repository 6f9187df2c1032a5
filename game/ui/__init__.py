"""The window: screens, panels, board drawing and animation."""
