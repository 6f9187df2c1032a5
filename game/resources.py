"""The only code that knows where `assets/`, `maps/` and the player's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
_ONLY_SHOWN = (_PACKAGE / "ui", _PACKAGE / "cli", ASSETS / "cards", ASSETS / "lessons")


def files_that_decide_games() -> list[Path]:
    """The code, figures and maps on which the course of a seeded game depends."""
    found = [*_PACKAGE.rglob("*.py"), *ASSETS.rglob("*.toml"), *MAPS.rglob("*.t[ms]x")]
    return sorted(it for it in found if not any(map(it.is_relative_to, _ONLY_SHOWN)))


def user_folder() -> Path:
    """Where saves, settings and reports go: `SANDTABLE_HOME`, or the platform's own folder."""
    chosen = os.environ.get("SANDTABLE_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("sandtable", appauthor=False)
