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
        return self._row("1", trial) is not None and (not trial.save_as or trial.save_as.exists())

    def __getitem__(self, trial: Trial) -> Report:
        return msgspec.json.decode(zlib.decompress(self._row("report", trial)[0]), type=Report)

    def __setitem__(self, trial: Trial, report: Report) -> None:
        row = _key(trial) + self._program, zlib.compress(msgspec.json.encode(report))
        self._database.execute(f"REPLACE INTO {_TABLE} VALUES (?, ?)", row)

    def is_outdated(self, trial: Trial) -> bool:
        """Whether the game is here, but only as other versions of the program played it."""
        query = f"SELECT 1 FROM {_TABLE} WHERE trial GLOB ?"
        played = self._database.execute(query, (f"{_key(trial)}*",)).fetchone()
        return played is not None and self._row("1", trial) is None

    def _row(self, column: str, trial: Trial) -> tuple[bytes]:
        query = f"SELECT {column} FROM {_TABLE} WHERE trial = ?"
        key = _key(trial) + self._program
        row: tuple[bytes] = self._database.execute(query, (key,)).fetchone()
        return row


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


def _key(trial: Trial) -> str:
    digest = sha256(repr(replace(trial, origin=b"")).encode() + trial.origin)
    for name in (trial.request.map, *trial.request.rosters):
        if name and Path(name).is_file():
            digest.update(Path(name).read_bytes())
    return digest.hexdigest()


def _program_digest() -> str:
    digest = sha256()
    for path in files_that_decide_games():
        digest.update(path.read_bytes())
    return digest.hexdigest()
