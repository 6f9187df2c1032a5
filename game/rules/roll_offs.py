"""Putting rivals in order by a roll each."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T")


def ranked(
    rivals: Sequence[T], roll: Callable[[T], int], side: Callable[[T], Hashable] = lambda it: it
) -> list[T]:
    """Highest roll first. Those who tie roll again, unless they are all of one `side`."""
    if len(set(map(side, rivals))) < 2:
        return list(rivals)
    by_total: dict[int, list[T]] = {}
    for rival in rivals:
        by_total.setdefault(roll(rival), []).append(rival)
    order = []
    for total in sorted(by_total, reverse=True):
        order += ranked(by_total[total], roll, side)
    return order
