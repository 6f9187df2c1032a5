"""Reads the TOML files that people write: rosters, lessons and rule cards."""

from pathlib import Path
from typing import TypeVar

import msgspec

from game.documents.fitting import fit
from game.documents.spelling import look_up
from game.documents.text import parse
from game.engine.errors import BadInput
from game.engine.saves import read_at_most

__all__ = ["LARGEST_FILE", "look_up", "read_own", "read_toml"]

T = TypeVar("T")

LARGEST_FILE = 256 * 1024


def read_toml(path: Path, kind: type[T], largest: int = LARGEST_FILE) -> T:
    """The file as a typed record, or a `BadInput` that names the file, the place and the cause."""
    data = read_at_most(path, largest)
    try:
        return msgspec.convert(fit(parse(data), kind), kind)
    except (BadInput, msgspec.ValidationError) as error:
        raise BadInput(f"{path}: {error}") from error


def read_own(path: Path, kind: type[T]) -> T:
    """`read_toml` at half the cost, for the game's own tables, which need no mending."""
    return msgspec.toml.decode(path.read_bytes(), type=kind)
