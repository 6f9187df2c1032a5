"""The only code that knows where `assets/`, `maps/` and the player's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"


def user_folder() -> Path:
    """Where saves, settings and reports go: `SANDTABLE_HOME`, or the platform's own folder."""
    chosen = os.environ.get("SANDTABLE_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("sandtable", appauthor=False)
