"""A Tiled file as plain data (`loader`), as pictures (`pictures`) and packed up (`bundles`)."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
