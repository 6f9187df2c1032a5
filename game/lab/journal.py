"""The finished games of a long run, kept so that it can be taken up again."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import msgspec

from game.engine.errors import BadInput
from game.engine.saves import unwritable
from game.lab.trials import Report, Trial
from game.resources import files_that_decide_games

_TABLE = "sandtable_games"


class Journal:
    """Reports, each filed under all that fixed its game, the program included: a changed run
    reuses none by mistake."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._program = _program_digest()

    def __contains__(self, trial: Trial) -> bool:
        return self._key_of(trial) is not None and (not trial.save_as or trial.save_as.exists())

    def __getitem__(self, trial: Trial) -> Report:
        query = f"SELECT report FROM {_TABLE} WHERE trial = ?"
        (packed,) = self._database.execute(query, (self._key_of(trial),)).fetchone()
        return msgspec.json.decode(zlib.decompress(packed), type=Report)

    def __setitem__(self, trial: Trial, report: Report) -> None:
        key = " ".join((_game_digest(trial), self._program, *sorted(_outputs(trial))))
        row = key, zlib.compress(msgspec.json.encode(report))
        self._database.execute(f"REPLACE INTO {_TABLE} VALUES (?, ?)", row)

    def is_empty(self) -> bool:
        return self._database.execute(f"SELECT 1 FROM {_TABLE}").fetchone() is None

    def why_again(self, trial: Trial) -> str:
        """Why a game that is here must be played again; empty if it is new, or need not be."""
        keys = self._keys(_game_digest(trial))
        if not keys or trial in self:
            return ""
        if not any(self._program in key for key in keys):
            return "as the program has changed"
        return "for a log or save that was not kept"

    def _key_of(self, trial: Trial) -> str | None:
        """That of a report which has all the outputs asked for, and perhaps others."""
        keys = self._keys(f"{_game_digest(trial)} {self._program}")
        return next((key for key in keys if _outputs(trial) <= set(key.split())), None)

    def _keys(self, start: str) -> list[str]:
        query = f"SELECT trial FROM {_TABLE} WHERE trial BETWEEN ? AND ?"
        return [key for (key,) in self._database.execute(query, (start, f"{start}~"))]


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            if any(name != _TABLE for (name,) in tables.fetchall()):
                raise BadInput(f"{path}: not the journal of a run")
            database.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (trial PRIMARY KEY, report)")
            yield Journal(database)
    except sqlite3.Error as error:
        raise BadInput(f"{path}: cannot be used as a run's journal ({error})") from error


def _outputs(trial: Trial) -> set[str]:
    """A word for each thing that is asked of a game, beyond its result."""
    save = sha256(bytes(trial.save_as)).hexdigest() if trial.save_as else ""
    return {"log" * trial.logged, "tracks" * trial.tracked, save} - {""}


def _game_digest(trial: Trial) -> str:
    game = replace(trial, origin=b"", save_as=None, logged=False, tracked=False)
    digest = sha256(repr(game).encode() + trial.origin)
    for name in (trial.request.map, *trial.request.rosters):
        if name and Path(name).is_file():
            digest.update(Path(name).read_bytes())
    return digest.hexdigest()


def _program_digest() -> str:
    digest = sha256()
    for path in files_that_decide_games():
        digest.update(path.read_bytes())
    return digest.hexdigest()
