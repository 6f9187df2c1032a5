"""Work that can be put down between its parts, so that a window need not wait for all of it."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Piecemeal: TypeAlias = Generator[None, None, T]
"""It yields after each part, and returns its answer."""


def finished(work: Piecemeal[T]) -> T:
    """The answer, with no pause."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        answer: T = stop.value
        return answer
