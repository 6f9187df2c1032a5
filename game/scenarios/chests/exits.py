"""The ways out of the house."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import dist, inf

from game.board.bases import Disc
from game.board.routes import walking_distance
from game.board.table import Table
from game.engine.records import Point
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.warriors import Warrior

THRESHOLD = 1.0
"""A carrier who is sent within so many inches of an exit goes through it."""
_STEP, _WIDEST = 0.25, 16


def exits(battle: Battle, radius: float) -> tuple[Point, ...]:
    """Where a base can touch the table's edge: the middle of each doorway or open stretch."""
    land = battle.land
    question = "exits", radius, land.width, land.height
    return land.scenery.keep(question, lambda: tuple(_gaps(land, radius)))


def _gaps(table: Table, radius: float) -> Iterator[Point]:
    across, down = (
        [n * _STEP for n in range(int(side / _STEP) + 1)] for side in (table.width, table.height)
    )
    edges = [[(x, y) for x in across] for y in (radius, table.height - radius)]
    edges += [[(x, y) for y in down] for x in (radius, table.width - radius)]
    for edge in edges:
        for fits, run in groupby(edge, key=lambda spot: table.fits(Disc(spot, radius))):
            spots = list(run) if fits else []
            for start in range(0, len(spots), _WIDEST):
                stretch = spots[start : start + _WIDEST]
                yield stretch[len(stretch) // 2]


def nearest_exit(battle: Battle, warrior: Warrior) -> Point | None:
    """The exit with the shortest walk to it."""
    near = sorted(exits(battle, warrior.radius), key=partial(dist, warrior.centre))
    best, least = near[0] if near else None, inf
    for spot in near:
        if dist(spot, warrior.centre) < least:
            walk = walking_distance(battle.land, warrior.centre, spot, warrior.radius)
            if walk < least:
                best, least = spot, walk
    return best


def doorstep(battle: Battle, warrior: Warrior) -> Point | None:
    """The nearest free place on the edge, across the width of his nearest exit."""
    if (middle := nearest_exit(battle, warrior)) is None:
        return None
    table, (x, y) = battle.table(), middle
    shifts = [n * _STEP for n in range(-_WIDEST // 2, _WIDEST // 2 + 1)]
    spots = [(x + it, y) for it in shifts] + [(x, y + it) for it in shifts]
    bases = map(warrior.placed, sorted(spots, key=partial(dist, warrior.centre)))
    return next((it.centre for it in bases if battle.at_edge(it) and table.fits(it)), middle)
