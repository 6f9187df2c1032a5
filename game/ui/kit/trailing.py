"""Work that would hold up a frame, spread over several."""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from game.engine.piecemeal import Piecemeal

Answer = TypeVar("Answer")

_SECONDS = 0.004


class Trailing(Generic[Answer]):
    """Work under way is finished before the latest is begun, so answers keep coming however
    quickly the question changes. Whatever was asked in between is skipped."""

    def __init__(self, deliver: Callable[[Answer], object]) -> None:
        self._deliver = deliver
        self._under_way: Piecemeal[Answer] | None = None
        self._latest: Piecemeal[Answer] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._under_way or self._latest)

    def ask(self, work: Piecemeal[Answer]) -> None:
        self._latest = work

    def drop(self) -> None:
        self._under_way = self._latest = None

    def go_on(self) -> bool:
        """Do one frame's share; true if an answer was delivered."""
        if self._under_way is None:
            self._under_way, self._latest = self._latest, None
        deadline = perf_counter() + _SECONDS
        try:
            while self._under_way:
                next(self._under_way)
                if perf_counter() > deadline:
                    break
        except StopIteration as stop:
            self._under_way = None
            self._deliver(stop.value)
            return True
        return False
