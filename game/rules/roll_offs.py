"""Putting rivals in order by a roll each."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def ranked(
    rivals: Sequence[T], roll: Callable[[T], int], side: Callable[[T], Hashable] = lambda it: it
) -> Iterator[T]:
    """Highest roll first. Those who tie roll again, unless they are all of one `side`. A lower
    tie is not rolled until its places are asked for, so `next` rolls only to find the winner."""
    if len(set(map(side, rivals))) < 2:
        yield from rivals
        return
    by_total: dict[int, list[T]] = {}
    for rival in rivals:
        by_total.setdefault(roll(rival), []).append(rival)
    for total in sorted(by_total, reverse=True):
        yield from ranked(by_total[total], roll, side)
