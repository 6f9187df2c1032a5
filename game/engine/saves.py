"""Save files: versioned JSON that holds the state, the history and any map of a player's own."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from game.engine.codec import plain
from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.engine.history import Entry, History
from game.engine.records import Record
from game.engine.terrain import MapSource

SUFFIX = ".sandtable"
VERSION = 1


@dataclass
class Match:
    """A game with all that it takes to sit down to it again."""

    history: History
    players: list[str]
    """Who plays each seat: "human", or a computer level."""
    map: MapSource
    seed: int
    """Fixes the computer players' random streams."""


class _Header(msgspec.Struct):
    format: str
    version: int


class SaveFile(Record, frozen=True):
    format: str
    version: int
    scenario: str
    players: list[str]
    seed: int
    map: MapSource
    state: dict[str, Any]
    origin: dict[str, Any]
    entries: list[Entry]


def encode(match: Match) -> bytes:
    history = match.history
    return msgspec.json.encode(
        SaveFile(
            "sandtable",
            VERSION,
            history.engine.scenario.id,
            match.players,
            match.seed,
            match.map,
            plain(history.state),
            history.origin,
            history.entries,
        )
    )


def decode(data: bytes, engine_for: Callable[[str], Engine]) -> Match:
    """Read a save. `engine_for` gives the engine of a scenario id."""
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format != "sandtable":
            raise BadInput("not a Sandtable save")
        if header.version > VERSION:
            raise BadInput(f"saved by a newer Sandtable (format {header.version}); please upgrade")
        saved = msgspec.json.decode(data, type=SaveFile)
        engine = engine_for(saved.scenario)
        state = engine.codec.state(saved.state)
    except msgspec.MsgspecError as error:
        raise BadInput(f"not a whole Sandtable save ({error})") from error
    history = History(engine, saved.origin, saved.entries, state)
    return Match(history, saved.players, saved.map, saved.seed)


def save(match: Match, path: Path) -> None:
    write_whole(path, encode(match))


def load(path: Path, engine_for: Callable[[str], Engine]) -> Match:
    try:
        return decode(path.read_bytes(), engine_for)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure or a kill leaves the old one as it was."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".saving-")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: could not be written ({error.strerror})") from error
