"""A second thread, on which pygame decodes and scales pictures while Python gets on."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Made = TypeVar("Made")

_thread = ThreadPoolExecutor(1)


class Fetchable(Generic[*Arguments, Made]):
    """A slow function that can be given a head start."""

    def __init__(self, make: Callable[[*Arguments], Made]) -> None:
        self._make = make
        self._coming: dict[Hashable, Future[Made]] = {}

    def fetch(self, *arguments: *Arguments) -> None:
        """Start on a call that will soon be made. Its result is held until then."""
        if arguments not in self._coming:
            self._coming[arguments] = _thread.submit(self._make, *arguments)

    def __call__(self, *arguments: *Arguments) -> Made:
        coming = self._coming.pop(arguments, None)
        return self._make(*arguments) if coming is None or coming.cancel() else coming.result()
