"""Reads the TOML files that people write: rosters and lessons."""

import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

from game.engine.errors import BadInput

T = TypeVar("T")


def read_toml(path: Path, kind: type[T]) -> T:
    """The file as a typed record, or a `BadInput` that names the file, the place and the cause."""
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), kind, strict=False)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except (ValueError, msgspec.ValidationError) as error:
        raise BadInput(f"{path}: {error}") from error
