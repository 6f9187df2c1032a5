"""Walking distances to far goals for the computer players: terrain only, worked out once.

The first goal on a lie of the land links all its corners. Each further goal is one pass over those
links, and each distance to it a few lines tried.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import dist, hypot, inf

from game.board.bases import Disc
from game.board.corners import SHORT, Corner, corners
from game.board.ground import leg_cost
from game.board.lines import Polyline
from game.board.measure import EPSILON
from game.board.paths import Route
from game.board.spots import nearest_free
from game.board.table import Table
from game.engine.records import Point

_GOALS_KEPT = 128


def walking_distance(table: Table, start: Point, goal: Point, radius: float) -> float:
    """What it costs a base to get there if no other base is in its way; infinite if it cannot."""
    route = walking_route(table, start, goal, radius)
    return route.cost if route else inf


def walking_route(table: Table, start: Point, goal: Point, radius: float) -> Route | None:
    """The way there round terrain. An end where the base does not fit moves to where it does."""
    key = "roads", radius, table.width, table.height
    if key not in table.scenery.memo:
        table.scenery.memo[key] = _Roads(table.without_bases(), radius)
    roads: _Roads = table.scenery.memo[key]
    return roads.route(start, goal)


class _Roads:
    """The corners of one lie of the land for one size of base, and the clear lines between them."""

    def __init__(self, table: Table, radius: float) -> None:
        self.table = table
        self.base = Disc((0, 0), radius)
        self.corners = [
            corner
            for part in {part.whole: part for part in table.scenery.parts}.values()
            if part.effect.stops_bases or part.effect.slows
            for corner in corners(part, radius)
            if table.fits(Disc(corner.at, radius))
        ]
        self._flat = [
            (n, *it.at, it.normal_x, it.normal_y, it.spread, it.slow)
            for n, it in enumerate(self.corners)
        ]
        self.links: list[list[tuple[int, float]]] = []
        self.toward = lru_cache(_GOALS_KEPT)(self._toward)
        self.footing = lru_cache(4 * _GOALS_KEPT)(self._footing)
        self.setting_out = lru_cache(8)(lambda start: list(self._grazed(start)))
        self.route = lru_cache(16 * _GOALS_KEPT)(self._route)

    def _footing(self, point: Point) -> Point:
        return nearest_free(self.table, self.base, point, 4) or point

    def _route(self, start: Point, goal: Point) -> Route | None:
        start, goal = self.footing(start), self.footing(goal)
        best, first = self._cost(start, goal), None
        if best <= dist(start, goal) + EPSILON:
            return Route((start, goal), best)
        onward = self.toward(goal)
        tries = [(leg + onward[n][0], n) for n, leg in self.setting_out(start) if n in onward]
        for least, n in sorted(tries):
            if least >= best:
                break
            if (cost := self._cost(start, self.corners[n].at) + onward[n][0]) < best:
                best, first = cost, n
        return None if best == inf else Route((start, *self._trail(first, onward), goal), best)

    def _trail(self, node: int | None, onward: dict[int, tuple[float, int]]) -> Polyline:
        points = []
        while node is not None and node >= 0:
            points.append(self.corners[node].at)
            node = onward[node][1]
        return tuple(points)

    def _toward(self, goal: Point) -> dict[int, tuple[float, int]]:
        """Each corner's cost to a goal, and the next corner on the way, or -1 for the goal."""
        if not self.links:
            self._link()
        heap = [(self._cost(self.corners[n].at, goal), n, -1) for n, _ in self._grazed(goal)]
        heap = [entry for entry in heap if entry[0] < inf]
        heapify(heap)
        onward: dict[int, tuple[float, int]] = {}
        while heap:
            cost, node, after = heappop(heap)
            if node not in onward:
                onward[node] = cost, after
                for other, leg in self.links[node]:
                    if other not in onward:
                        heappush(heap, (cost + leg, other, node))
        return onward

    def _link(self) -> None:
        self.links = [[] for _ in self.corners]
        for n, corner in enumerate(self.corners):
            for other, leg in self._grazed(corner.at, n + 1, strict=True):
                if self._grazes(corner, self.corners[other], leg):
                    cost = self._cost(corner.at, self.corners[other].at)
                    if cost < inf:
                        self.links[n].append((other, cost))
                        self.links[other].append((n, cost))

    def _grazes(self, corner: Corner, other: Corner, leg: float) -> bool:
        (x, y), (to_x, to_y) = corner.at, other.at
        off = (to_x - x) * corner.normal_x + (to_y - y) * corner.normal_y
        return abs(off) <= corner.spread * leg or leg <= self.base.radius * SHORT

    def _grazed(
        self, point: Point, first: int = 0, strict: bool = False
    ) -> Iterator[tuple[int, float]]:
        """The corners at which a path from a point could turn, and how far off each is."""
        px, py = point
        short = self.base.radius * SHORT
        wading = not strict and any(part.effect.slows for part in self.table.parts_at(point))
        for n, x, y, nx, ny, spread, slow in self._flat[first:]:
            dx, dy = x - px, y - py
            leg = hypot(dx, dy)
            if abs(dx * nx + dy * ny) <= spread * leg or leg <= short or (slow and wading):
                yield n, leg

    def _cost(self, start: Point, end: Point) -> float:
        if self.table.in_the_way(self.base, start, end):
            return inf
        return leg_cost(self.table.scenery, start, end, ())
