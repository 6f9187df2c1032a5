"""Plays many games on all cores, and gives their reports in order."""

import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TypeAlias

from game.interrupts import interrupt_noted, on_interrupt
from game.lab.journal import Journal
from game.lab.trials import Report, Trial, play

_QUEUED_PER_JOB = 4
_MOST_JOBS = 61 if os.name == "nt" else 256
"""Windows cannot wait for more processes at once."""
_Early: TypeAlias = dict[int, Report]
"""By the `id` of its trial, each game that had finished behind a slower one when a pool closed."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    trials: Sequence[Trial],
    take: Callable[[Trial, Report], object],
    jobs: int = 1,
    journal: Journal | None = None,
) -> bool:
    """Hand each game's report to `take`, in order. False if Ctrl-C cut the run short: the games
    that were under way are then left out, but none that had finished."""
    waiting = deque((trial, journal is not None and trial in journal) for trial in trials)
    fresh = [trial for trial, kept in waiting if not kept]
    jobs = min(jobs, len(fresh), _MOST_JOBS)
    early: _Early = {}

    def hand_over(played: Iterator[Report]) -> None:
        while waiting:
            trial, kept = waiting[0]
            report = journal[trial] if journal is not None and kept else next(played)
            # Ctrl-C waits until a game is wholly counted and logged.
            with interrupt_noted(at_once=False):
                waiting.popleft()
                if journal is not None and not kept and not report.failure:
                    journal[trial] = report
                take(trial, report)

    try:
        reports = _pooled(fresh, jobs, early) if jobs > 1 else (_here(it) for it in fresh)
        with closing(reports):
            hand_over(reports)
    except KeyboardInterrupt:
        with suppress(KeyboardInterrupt):
            waiting = deque((trial, kept) for trial, kept in waiting if kept or id(trial) in early)
            hand_over(iter([early[id(trial)] for trial, kept in waiting if not kept]))
        return False
    return True


def _here(trial: Trial) -> Report:
    """A Ctrl-C that comes during one of Pymunk's callbacks is swallowed there, and spoils the
    query. So it is noted too, and that game is dropped."""
    with interrupt_noted(at_once=True):
        return play(trial)


def _pooled(trials: Sequence[Trial], jobs: int, early: _Early) -> Generator[Report, None, None]:
    """If a worker dies, the games under way are played again one by one to find the culprit."""
    done = 0
    while done < len(trials):
        try:
            with closing(_one_pool(trials[done:], jobs, early)) as reports:
                for report in reports:
                    done += 1
                    yield report
        except BrokenExecutor:
            for trial in trials[done : done + jobs]:
                done += 1
                yield _alone(trial)


def _alone(trial: Trial) -> Report:
    try:
        (report,) = _one_pool([trial], 1, {})
    except BrokenExecutor:
        return Report(failure="the process that played it died")
    return report


def _one_pool(trials: Sequence[Trial], jobs: int, early: _Early) -> Generator[Report, None, None]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _settle_in)
    queued: deque[tuple[Trial, Future[Path]]] = deque()
    tray = TemporaryDirectory(prefix="sandtable-")

    def take_the_first() -> Report:
        """A game stays queued while it is awaited, so that a Ctrl-C ends its worker."""
        path = queued[0][1].result()
        queued.popleft()
        return _collect(path)

    try:
        for number, trial in enumerate(trials):
            # The first submissions start the workers, which inherit an ignored signal.
            with on_interrupt(signal.SIG_IGN if number < jobs else None):
                queued.append((trial, pool.submit(_hand_in, trial, Path(tray.name, str(number)))))
            if len(queued) >= jobs * _QUEUED_PER_JOB:
                yield take_the_first()
        while queued:
            yield take_the_first()
    finally:
        for trial, future in queued:
            if future.done() and future.exception() is None:
                early[id(trial)] = _collect(future.result())
        if queued:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
        pool.shutdown(cancel_futures=True)
        tray.cleanup()


def _hand_in(trial: Trial, path: Path) -> Path:
    """A report goes by file. The pool would wait for ever for the rest of a long message from a
    worker that was ended as it sent it."""
    path.write_bytes(pickle.dumps(play(trial)))
    return path


def _collect(path: Path) -> Report:
    report: Report = pickle.loads(path.read_bytes())
    path.unlink()
    return report


def _settle_in() -> None:
    """A worker leaves Ctrl-C to its parent, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
