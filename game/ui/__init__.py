"""The window: screens, panels, board drawing and animation."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
