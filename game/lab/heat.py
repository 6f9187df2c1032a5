"""Where pieces went and where they were lost, counted by cell."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from math import ceil, dist, floor
from typing import TypeAlias

from game.engine.events import Event
from game.engine.records import PieceId, Point, RuleId

Cell: TypeAlias = tuple[int, int]
"""A square inch of a table, or a hex."""
Counts: TypeAlias = tuple[tuple[Cell, int], ...]


class Tracks:
    """Follows one game's events. `earlier` ones only say where the pieces stand at its start.
    A piece taken off under one of the `departures` rules is no loss."""

    def __init__(self, earlier: Iterable[Event] = (), departures: Collection[RuleId] = ()) -> None:
        self._departures = departures
        self._at: dict[PieceId, Point] = {it.piece: it.path[-1] for it in earlier if it.path}
        self.movement: Counter[Cell] = Counter()
        self.losses: Counter[Cell] = Counter()

    def follow(self, event: Event) -> None:
        if event.path:
            self._at[event.piece] = event.path[-1]
        if len(event.path) > 1:
            points = event.path[1:] if event.radius is None else _along(event.path)
            self.movement.update(dict.fromkeys(map(_cell, points), 1))
        if event.removed and event.piece in self._at and event.rule not in self._departures:
            self.losses[_cell(self._at.pop(event.piece))] += 1


def _cell(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def _along(path: tuple[Point, ...]) -> Iterator[Point]:
    for start, end in pairwise(path):
        steps = ceil(dist(start, end) * 2)
        for step in range(1, steps + 1):
            share = step / steps
            yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
