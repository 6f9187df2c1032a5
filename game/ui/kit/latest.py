"""For what every frame asks of a view that seldom changes."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


def keeping_the_latest(work: Callable[[*Arguments], Answer]) -> Callable[[*Arguments], Answer]:
    """Give the same answer, which must not be edited, while given the very same objects."""
    latest: list[tuple[tuple[*Arguments], Answer]] = []

    @wraps(work)
    def recall(*arguments: *Arguments) -> Answer:
        if not (latest and all(map(is_, arguments, latest[0][0]))):
            latest[:] = [(arguments, work(*arguments))]
        return latest[0][1]

    return recall
