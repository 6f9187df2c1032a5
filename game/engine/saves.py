"""Save files: versioned JSON that holds the state, the history and any map of a player's own."""

import codecs
import errno
import os
import secrets
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, cast

import msgspec

from game.engine.audit import audit
from game.engine.codec import plain
from game.engine.engine import Engine
from game.engine.errors import BadInput, blaming
from game.engine.history import Entry, History
from game.engine.records import Record, RuleId, Seat
from game.engine.terrain import MapSource

SUFFIX = ".sandtable"
FORMAT = "sandtable"
LARGEST_FILE = 64 * 2**20
MOST_VALUES = 3_000_000

UPGRADES: list[Callable[[dict[str, Any]], None]] = []
"""The first turns a format 1 game into format 2, in place, and so on. Only ever append."""


@dataclass
class Match:
    """A game with all that it takes to sit down to it again."""

    history: History
    players: list[str]
    """Who plays each seat: "human", or a computer level."""
    map: MapSource
    seed: int
    """Fixes the computer players' random streams."""
    standing_orders: set[tuple[Seat, RuleId]] = field(default_factory=set)
    """The kinds of question that each seat leaves to the recommended answer."""


class SavedGame(Record, frozen=True):
    scenario: str
    players: list[str]
    seed: int
    map: MapSource
    state: dict[str, Any]
    origin: dict[str, Any]
    entries: list[Entry]
    standing_orders: tuple[tuple[Seat, RuleId], ...] = ()


class _Header(msgspec.Struct):
    format: str
    version: int


class _Envelope(_Header, forbid_unknown_fields=True):
    checksum: str
    game: msgspec.Raw


def version() -> int:
    return len(UPGRADES) + 1


def encode(match: Match) -> bytes:
    history = match.history
    saved = SavedGame(
        history.engine.scenario.id,
        match.players,
        match.seed,
        match.map,
        plain(history.state),
        history.origin,
        cast("list[Entry]", history.written()),
        tuple(sorted(match.standing_orders)),
    )
    return wrap(msgspec.json.encode(saved))


def wrap(game: bytes) -> bytes:
    """A game's JSON, without white space, under the format's name, version and checksum."""
    envelope = _Envelope(FORMAT, version(), sha256(game).hexdigest(), msgspec.Raw(game))
    return msgspec.json.encode(envelope)


def decode(data: bytes, engine_for: Callable[[str], Engine]) -> Match:
    """Read a save. `engine_for` gives the engine of a scenario id."""
    try:
        saved = _unwrap(data.removeprefix(codecs.BOM_UTF8))
        engine = engine_for(saved.scenario)
        history = History(engine, saved.origin, saved.entries, engine.codec.state(saved.state))
        audit(history, saved.players, saved.map)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise BadInput(f"the save is damaged or cut short ({error})") from error
    except RecursionError as error:
        raise BadInput("the save is damaged (nested too deeply)") from error
    return Match(history, saved.players, saved.map, saved.seed, set(saved.standing_orders))


def _unwrap(data: bytes) -> SavedGame:
    if not data.strip():
        raise BadInput("the file is empty")
    if f'"{FORMAT}"'.encode() not in data:
        raise BadInput("not a Sandtable save")
    if _values_in(data) > MOST_VALUES:
        raise BadInput(f"too large for a save (over {MOST_VALUES:,} values)")
    header = msgspec.json.decode(data, type=_Header)
    if header.format != FORMAT or header.version < 1:
        raise BadInput("not a Sandtable save")
    if header.version > version():
        raise BadInput(f"saved by a newer Sandtable (format {header.version}); please upgrade")
    envelope = msgspec.json.decode(data, type=_Envelope)
    if sha256(msgspec.json.format(envelope.game, indent=-1)).hexdigest() != envelope.checksum:
        raise BadInput("the save was edited or damaged after it was written (wrong checksum)")
    game = msgspec.json.decode(envelope.game, type=dict[str, Any])
    for upgrade in UPGRADES[header.version - 1 :]:
        upgrade(game)
    return msgspec.convert(game, SavedGame)


def _values_in(data: bytes) -> int:
    """An upper bound, found without parsing."""
    return sum(map(data.count, (b",", b"[", b"{")))


def save(match: Match, path: Path) -> None:
    data = encode(match)
    if len(data) > LARGEST_FILE or _values_in(data) > MOST_VALUES:
        raise BadInput(f"{path}: not written, as it would be too large to open again")
    write_whole(path, data)


def load(path: Path, engine_for: Callable[[str], Engine]) -> Match:
    data = read_at_most(path, LARGEST_FILE)
    with blaming(path):
        return decode(data, engine_for)


class Glance(NamedTuple):
    scenario: str
    players: list[str]
    turn: int
    over: bool


class _Standing(msgspec.Struct):
    turn: int = 0
    outcome: object = None


class _Game(msgspec.Struct):
    scenario: str
    players: list[str]
    state: _Standing


class _File(msgspec.Struct):
    game: _Game


def glance_at(path: Path) -> Glance:
    """How a save says that it stands, for a list. Nothing is checked."""
    data = read_at_most(path, LARGEST_FILE).removeprefix(codecs.BOM_UTF8)
    try:
        game = msgspec.json.decode(data, type=_File).game
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: not a whole save") from error
    return Glance(game.scenario, game.players, game.state.turn, game.state.outcome is not None)


def read_at_most(path: Path, limit: int) -> bytes:
    """A file's bytes. One that is larger than `limit` is refused without being read through."""
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if too_large or len(data) > limit:
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise BadInput(f"{path}: too large (the limit is {size})")
    return data


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure or a kill leaves the old one as it was."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe is written to, never replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise unwritable(path, error) from error


def unwritable(path: Path, error: OSError) -> BadInput:
    cause = "a file stands where a folder should" if error.errno == errno.EEXIST else error.strerror
    return BadInput(f"{path}: could not be written ({cause})")


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".saving-{secrets.token_hex(8)}")
    file = draft.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
