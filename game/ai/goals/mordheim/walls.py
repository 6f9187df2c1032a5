"""Distances on a map whose walls make a near place a far one."""

from math import dist

from game.board.bases import Base, Disc
from game.board.lines import Polyline, cut, length
from game.board.routes import walking_route
from game.board.table import Table
from game.engine.records import Point

_FAR_ROUND = 6.0
"""The inches by which a way must be longer than the straight line for that to mislead."""
_A_STAGE = 14.0
"""Further than anyone runs."""


class Walls:
    def __init__(self, land: Table) -> None:
        self.land = land

    def way_round(self, base: Base, point: Point) -> Polyline | None:
        """The way to a point, if it is far round."""
        if not self.land.in_the_way(base, base.centre, point):
            return None
        route = walking_route(self.land, base.centre, point, base.radius)
        if route and length(route.path) > dist(base.centre, point) + _FAR_ROUND:
            return route.path
        return None

    def inches(self, base: Base, point: Point) -> float:
        """From the middle of a base: as the crow flies, unless the way is far round."""
        way = self.way_round(base, point)
        return length(way) if way else dist(base.centre, point)

    def between(self, one: Base, other: Base) -> float:
        """The same, from edge to edge."""
        return self.inches(one, other.centre) - one.radius - other.radius


def stage_of(way: Polyline) -> Disc:
    """The place on a long way to aim at for now."""
    return Disc(cut(way, _A_STAGE)[-1])
