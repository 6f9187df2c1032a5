"""Lets the computer think in another process: a busy thread would stall the frames."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import astuple
from functools import cache

import msgspec

from game.ai.players import Choice, choose
from game.engine.state import AnyView
from game.entry import Entry


class Thinker:
    """Starts its process when first asked. The process is given a view and nothing else."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def think(self, entry: Entry, view: AnyView, player: str, seed: int) -> Future[Choice]:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _end_with_the_window)
        return self._pool.submit(_choose, astuple(entry), msgspec.json.encode(view), player, seed)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _end_with_the_window() -> None:
    """Leave Ctrl-C to the window, and do not outlive it if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


_entry = cache(Entry)


def _choose(names: tuple[str, ...], encoded_view: bytes, player: str, seed: int) -> Choice:
    entry = _entry(*names)
    return choose(entry.engine, entry.goals, entry.engine.codec.view(encoded_view), player, seed)
