"""Lets the computer think in another process: a busy thread would stall the frames."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import astuple
from functools import cache, partial
from typing import Any

import msgspec

from game.ai.players import Choice, choose
from game.engine.state import AnyView
from game.entry import Entry


class Thought:
    """An answer on its way. If the process dies over it, a new one is asked, once."""

    def __init__(self, ask: Callable[[], Future[Choice]]) -> None:
        self._ask, self._answer, self._asked_again = ask, ask(), False

    def done(self) -> bool:
        if not self._answer.done():
            return False
        if self._asked_again or not isinstance(self._answer.exception(), BrokenExecutor):
            return True
        self._answer, self._asked_again = self._ask(), True
        return False

    def result(self) -> Choice:
        return self._answer.result()


class Thinker:
    """Starts its process when first asked. The process is given a view and nothing else."""

    def __init__(self) -> None:
        self._pool: Executor | None = None

    def prepare(self, entry: Entry) -> None:
        """Have it load a scenario now, so that its first answer does not wait for that."""
        self._submit(_load, astuple(entry))

    def think(self, entry: Entry, view: AnyView, player: str, seed: int) -> Thought:
        encoded = msgspec.json.encode(view)
        return Thought(partial(self._submit, _choose, astuple(entry), encoded, player, seed))

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _submit(self, work: Callable[..., object], *arguments: object) -> Future[Any]:
        try:
            return self._started().submit(work, *arguments)
        except BrokenExecutor:
            self.close()
            return self._started().submit(work, *arguments)

    def _started(self) -> Executor:
        if self._pool is None:
            self._pool = _one_process()
        return self._pool


def _one_process() -> Executor:
    # Imported here, since a game that a person opens need not wait for them.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(1, get_context("spawn"), _end_with_the_window)


def _end_with_the_window() -> None:
    """Leave Ctrl-C to the window, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


_entry = cache(Entry)


def _load(names: tuple[str, ...]) -> bool:
    return _entry(*names).goals is not None


def _choose(names: tuple[str, ...], encoded_view: bytes, player: str, seed: int) -> Choice:
    entry = _entry(*names)
    return choose(entry.engine, entry.goals, entry.engine.codec.view(encoded_view), player, seed)
