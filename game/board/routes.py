"""Walking distances to far goals for the computer players: terrain only, worked out once.

The first goal on a lie of the land links all its corners. Each further goal is one pass over those
links, and each distance to it a few lines tried.
"""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import dist, inf
from typing import Any, TypeAlias

import numpy as np

from game.board.bases import Disc
from game.board.corners import SHORT, corners
from game.board.ground import leg_cost
from game.board.lines import Polyline
from game.board.measure import EPSILON
from game.board.paths import Route
from game.board.spots import nearest_free
from game.board.table import Table
from game.engine.records import Point

_GOALS_KEPT = 128
_Array: TypeAlias = np.ndarray[Any, Any]
_Onward: TypeAlias = dict[int, tuple[float, int]]
"""A corner's cost to a goal, and the next corner on the way, or -1 for the goal."""


def walking_distance(table: Table, start: Point, goal: Point, radius: float) -> float:
    """What it costs a base to get there if no other base is in its way; infinite if it cannot."""
    route = walking_route(table, start, goal, radius)
    return route.cost if route else inf


def walking_route(table: Table, start: Point, goal: Point, radius: float) -> Route | None:
    """The way there round terrain. An end where the base does not fit moves to where it does."""
    key = "roads", radius, table.width, table.height
    return table.scenery.keep(key, _Roads, table, radius).route(start, goal)


class _Roads:
    """The corners of one lie of the land for one size of base, and the clear lines between them."""

    def __init__(self, table: Table, radius: float) -> None:
        self.table = table = table.without_bases()
        self.base = Disc((0, 0), radius)
        self.corners = [
            corner
            for part in {part.whole: part for part in table.scenery.parts}.values()
            if part.effect.stops_bases or part.effect.slows
            for corner in corners(part, radius)
            if table.fits(Disc(corner.at, radius))
        ]
        rows = [(*it.at, it.normal_x, it.normal_y, it.spread, it.slow) for it in self.corners]
        self._columns = np.array(rows, float).reshape(-1, 6).T.copy()
        self.links: list[list[tuple[int, float]]] = []
        self.toward = lru_cache(_GOALS_KEPT)(self._toward)
        self.footing = lru_cache(4 * _GOALS_KEPT)(self._footing)
        self.setting_out = lru_cache(8)(self._grazed)
        self.route = lru_cache(16 * _GOALS_KEPT)(self._route)

    def _footing(self, point: Point) -> Point:
        return nearest_free(self.table, self.base, point, 4) or point

    def _route(self, start: Point, goal: Point) -> Route | None:
        start, goal = self.footing(start), self.footing(goal)
        best, first = self._cost(start, goal), None
        if best <= dist(start, goal) + EPSILON:
            return Route((start, goal), best)
        onward, costs = self.toward(goal)
        firsts, legs = self.setting_out(start)
        leasts = legs + costs[firsts]
        for place in leasts.argsort(kind="stable"):
            if leasts[place] >= best:
                break
            n = int(firsts[place])
            if (cost := self._cost(start, self.corners[n].at) + onward[n][0]) < best:
                best, first = cost, n
        return None if best == inf else Route((start, *self._trail(first, onward), goal), best)

    def _trail(self, node: int | None, onward: _Onward) -> Polyline:
        points = []
        while node is not None and node >= 0:
            points.append(self.corners[node].at)
            node = onward[node][1]
        return tuple(points)

    def _toward(self, goal: Point) -> tuple[_Onward, _Array]:
        """The way to a goal from each corner that has one, and every corner's cost."""
        if not self.links:
            self._link()
        lasts = self._grazed(goal)[0].tolist()
        heap = [(self._cost(self.corners[n].at, goal), n, -1) for n in lasts]
        heap = [entry for entry in heap if entry[0] < inf]
        heapify(heap)
        onward: _Onward = {}
        while heap:
            cost, node, after = heappop(heap)
            if node not in onward:
                onward[node] = cost, after
                for other, leg in self.links[node]:
                    if other not in onward:
                        heappush(heap, (cost + leg, other, node))
        costs = np.full(len(self.corners), inf)
        costs[list(onward)] = [cost for cost, _ in onward.values()]
        return onward, costs

    def _link(self) -> None:
        self.links = [[] for _ in self.corners]
        for n, corner in enumerate(self.corners):
            for other in self._grazed(corner.at, n)[0].tolist():
                cost = self._cost(corner.at, self.corners[other].at)
                if cost < inf:
                    self.links[n].append((other, cost))
                    self.links[other].append((n, cost))

    def _grazed(self, point: Point, own: int | None = None) -> tuple[_Array, _Array]:
        """The corners at which a path from a point could turn, and how far off each is. From a
        corner of its `own`, the path must graze that too, and only later ones are given."""
        xs, ys, normal_xs, normal_ys, spreads, slow = self._columns
        dx, dy = xs - point[0], ys - point[1]
        legs = np.sqrt(dx * dx + dy * dy)
        grazed = abs(dx * normal_xs + dy * normal_ys) <= spreads * legs
        if own is not None:
            grazed &= abs(dx * normal_xs[own] + dy * normal_ys[own]) <= spreads[own] * legs
        elif any(part.effect.slows for part in self.table.parts_at(point)):
            grazed |= slow > 0
        found = np.flatnonzero(grazed | (legs <= self.base.radius * SHORT))
        found = found if own is None else found[found > own]
        return found, legs[found]

    def _cost(self, start: Point, end: Point) -> float:
        if self.table.in_the_way(self.base, start, end):
            return inf
        return leg_cost(self.table.scenery, start, end, ())
