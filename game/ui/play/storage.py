"""The player's saves folder, and the autosaves behind "Continue"."""

import re
import time
import unicodedata
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeAlias

from game.engine import saves
from game.engine.errors import BadInput
from game.engine.history import Entry, History
from game.engine.saves import SUFFIX, Match
from game.engine.state import AnyState
from game.resources import user_folder

AUTOSAVE, FINISHED, PRACTICE = "autosave", "finished", "practice"
"""The kinds of automatic save. Practice is play from the sandbox or a lesson, finished or not."""
KEPT = 20
"""So many of each kind are kept. Saves made by name are never removed."""
_A_FRAME = 0.02
_Progress: TypeAlias = tuple[AnyState, tuple[str, ...], frozenset[object]]


def saves_folder() -> Path:
    return user_folder() / "saves"


def saved_games(kind: str = "") -> list[Path]:
    """Newest first: every save, or the automatic ones of one kind."""
    pattern = f"automatic/{kind} *{SUFFIX}" if kind else f"**/*{SUFFIX}"
    with suppress(OSError):
        return sorted(saves_folder().glob(pattern), key=lambda it: -it.stat().st_mtime)
    return []


def kind_for(opened_from: Path | None) -> str:
    """How the game in that file, or a new one, is kept as it goes on."""
    if opened_from and opened_from.resolve() in map(Path.resolve, saved_games(PRACTICE)):
        return PRACTICE
    return AUTOSAVE


def named(name: str) -> Path:
    """The file for a name that a player typed, which never becomes a path."""
    name = unicodedata.normalize("NFC", name.removesuffix(SUFFIX))
    marks = "".join(it for it in name if unicodedata.category(it).startswith("M"))
    stem = re.sub(rf"[^\w{marks} ()',-]+", " ", name).strip()[:60]
    if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)[0-9¹²³]", stem.rstrip()):
        stem = f"{stem.rstrip()} game"  # Windows keeps these names for devices.
    return saves_folder() / f"{stem or 'game'}{SUFFIX}"


def unused(path: Path) -> Path:
    """The path, numbered if need be so that it replaces nothing."""
    numbered = (path.with_stem(f"{path.stem} ({n})") for n in count(2))
    return path if not path.exists() else next(it for it in numbered if not it.exists())


def stamp() -> str:
    return f"{datetime.now():%Y-%m-%d %H-%M-%S}"


def _last_written(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (found := path.stat()).st_mtime_ns, found.st_size
    return None


class Autosave:
    """One game's own autosave, so that starting another never overwrites it."""

    def __init__(self, match: Match, kind: str, opened_from: Path | None = None) -> None:
        self.match, history = match, match.history
        self.kind = kind
        resumed = opened_from if opened_from in saved_games(kind) else None
        self.path = resumed or self._fresh_path()
        self._written = _last_written(self.path)
        """If the file has changed since, another copy of the game has it, so this one moves."""
        self._copy = History(history.engine, history.origin, [], history.state)
        """The writer's own, which remembers the entries that it has encoded."""
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._opened = self._progress
        self._kept: _Progress | None = self._opened
        """None once a write has failed."""

    def _fresh_path(self) -> Path:
        name = f"{self.kind} {self.match.history.engine.scenario.id} {stamp()}{SUFFIX}"
        return unused(saves_folder() / "automatic" / name)

    @property
    def _progress(self) -> _Progress:
        match = self.match
        return match.history.state, tuple(match.players), frozenset(match.standing_orders)

    @property
    def is_behind(self) -> bool:
        """Whether leaving would lose anything. A game only looked at displaces no other."""
        displaced = self._written is not None and _last_written(self.path) != self._written
        return displaced or self._kept != self._progress

    @property
    def whereabouts(self) -> str:
        if self._kept is self._opened and not self.is_behind:
            return "Nothing has changed since the game was opened"
        return f"The game is kept behind {'Load' if self.kind == PRACTICE else 'Continue'}"

    def write(self) -> None:
        """Save in the background; `trouble` tells if it failed."""
        match, history, self._kept = self.match, self.match.history, self._progress
        players, orders = list(match.players), set(match.standing_orders)
        now = replace(match, history=self._copy, players=players, standing_orders=orders)
        self._writing = self._writer.submit(self._store, now, list(history.entries), history.state)

    def trouble(self, *, wait: bool = False) -> str:
        if self._writing is None or not (wait or self._writing.done()):
            return ""
        writing, self._writing = self._writing, None
        try:
            writing.result()
        except BadInput as error:
            self._kept = None
            return f"The autosave failed. {error}"
        return ""

    def _store(self, match: Match, entries: list[Entry], state: AnyState) -> None:
        # Encoding holds the interpreter's lock, so the frame that asked is let finish first.
        time.sleep(_A_FRAME)
        match.history.entries, match.history.state = entries, state
        data, over = saves.encode(match), state.over and self.kind == AUTOSAVE
        if _last_written(self.path) != self._written:
            self.path = self._fresh_path()
        finished = self.path.with_name(self.path.name.replace(AUTOSAVE, FINISHED, 1))
        saves.write_whole(finished if over else self.path, data)
        stale = saved_games(FINISHED if over else self.kind)[KEPT:]
        for path in [*stale, self.path] if over else stale:
            with suppress(OSError):
                path.unlink()
        self._written = _last_written(self.path)
