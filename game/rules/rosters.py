"""Finds roster files, which each game then reads in its own way."""

from pathlib import Path

from game.engine.errors import BadInput, unknown
from game.resources import ASSETS


def shipped_rosters(game: str = "*") -> dict[str, Path]:
    """The rosters in `assets/rosters/<game>/`, by name."""
    return {path.stem: path for path in sorted((ASSETS / "rosters").glob(f"{game}/*.toml"))}


def roster_path(game: str, name_or_file: str) -> Path:
    shipped = shipped_rosters(game)
    path = Path(name_or_file)
    if (name := name_or_file.strip().lower()) in shipped:
        return shipped[name]
    if path.suffix or path.exists():
        return path
    if name in shipped_rosters():
        raise BadInput(f"the roster {name!r} is for another game; choose from {', '.join(shipped)}")
    raise BadInput(unknown("roster", name_or_file, shipped))
