"""Lazy A*: an obstacle's corners join the graph only once a line has run into it.

The cheapest path round some of the obstacles, if it is clear of them all, is the cheapest of all.
So a search costs what lies in its way, however much else is on the table.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import heappop, heappush
from math import dist, hypot
from typing import TypeAlias

from game.board import ground
from game.board.bases import Base, Based, Disc
from game.board.corners import SHORT, Corner, bulge, corners, through_a_gap
from game.board.lines import Polyline
from game.board.measure import EPSILON, SLACK, nearest
from game.board.obstacles import EDGE, Obstacle
from game.board.spaces import SOLID
from game.board.spots import spot_facing
from game.board.table import Table
from game.engine.records import Point

_Open: TypeAlias = dict[int, tuple[int, float, float, float, Corner]]
"""By number: that number again, a node's x and y, the estimate from there, and the node."""


class Search:
    """The cheapest ways out from where a base stands. Node 0 is the start."""

    def __init__(
        self,
        table: Table,
        base: Base,
        limit: float,
        ignore: Collection[str],
        estimate: Callable[[Point], float],
    ) -> None:
        self.table, self.ignore, self.limit = table, ignore, limit + EPSILON
        self.base = Disc(base.centre, base.radius, base.id)
        self.nodes = [Corner(base.centre)]
        self.costs = {0: 0.0}
        """Of the nodes that are settled, in the order they were."""
        self.parents: dict[int, int] = {}
        self._estimate = estimate
        self._open: _Open = {}
        self._heap: list[tuple[float, int, int, float, bool]] = []
        self._known: set[tuple[str, int]] = set()
        self._standing: set[int] = set()
        self._crowd: list[tuple[Point, float]] = []
        """The bases met so far, as circles that the mover's centre cannot enter. In a crowd they
        rule out most corners and lines, with no need to ask the table."""
        self._left = [estimate(base.centre)]
        self.wades = table.scenery.slows_within(base.centre, self.limit)
        """Whether any slow ground lies within the limit."""

    def point(self, node: int) -> Point:
        return self.nodes[node].at

    def trail(self, node: int) -> Polyline:
        points = [self.point(node)]
        while node:
            node = self.parents[node]
            points.append(self.point(node))
        return tuple(reversed(points))

    def add(self, new: Iterable[Corner], only_from: int | None = None) -> range:
        """Add nodes that every settled node may lead to, or just one. Gives their numbers."""
        nodes, first, fresh = self.nodes, len(self.nodes), {}
        start, estimate, limit = self.base.centre, self._estimate, self.limit
        for corner in new:
            left = estimate(point := corner.at)
            if dist(point, start) + left > limit:
                continue
            for centre, room in self._crowd:
                if dist(point, centre) < room:
                    break
            else:
                node = len(nodes)
                fresh[node] = node, point[0], point[1], left, corner
                nodes.append(corner)
                self._left.append(left)
        if fresh and only_from is None:
            self._open.update(fresh)
            self._link(self.costs, fresh)
        elif fresh and only_from is not None:
            self._link((only_from,), fresh)
        return range(first, len(nodes))

    def add_free(self, points: Iterable[Point]) -> range:
        """`add`, for places where the base is known to fit."""
        added = self.add(map(Corner, points))
        self._standing.update(added)
        return added

    def start_also_from(self, points: Iterable[Point]) -> None:
        """Further starts, for a search with no limit to which nothing has been added yet."""
        for point in points:
            self.costs[len(self.nodes)] = 0.0
            self.nodes.append(Corner(point))
            self._left.append(self._estimate(point))

    def discover(self, obstacle: Obstacle) -> None:
        if (whole := obstacle.whole) not in self._known and obstacle.id != EDGE:
            self._known.add(whole)
            if isinstance(obstacle.thing, Based):
                self.add(self._gaps_beside(obstacle.thing))
                self._keep_out_of(obstacle.thing)
            self.add(corners(obstacle, self.base.radius))

    def _gaps_beside(self, other: Based) -> Iterator[Corner]:
        """The ways between a base and what is only just far enough from it to pass."""
        centre, radius = other.centre, self.base.radius
        away = other.radius + radius
        widest = away + bulge(away)
        for point, room in self._crowd:
            if away <= dist(centre, point) - room < widest:
                yield from through_a_gap(centre, away, point)
                yield from through_a_gap(point, room, centre)
        for part in self.table.scenery.around(centre, widest + radius, SOLID):
            if (edge := nearest(centre, part.thing)).distance >= away + radius:
                yield from through_a_gap(centre, away, edge.point)

    def _keep_out_of(self, other: Based) -> None:
        centre, room = other.centre, other.radius + self.base.radius - 2 * SLACK
        # A base may back out of one that it already overlaps.
        if dist(centre, self.base.centre) >= room:
            self._crowd.append((centre, room))
            for node, _, _, _, corner in list(self._open.values()):
                if dist(corner.at, centre) < room:
                    self._drop(node)

    def _through_the_crowd(self, start: Point, end: Point) -> bool:
        (ax, ay), leg = start, dist(start, end) or 1.0
        dx, dy = (end[0] - ax) / leg, (end[1] - ay) / leg
        for (x, y), room in self._crowd:
            if -room < (x - ax) * dy - (y - ay) * dx < room and (
                0 < (x - ax) * dx + (y - ay) * dy < leg
            ):
                return True
        return False

    def _drop(self, node: int) -> None:
        self._left[node] = -1
        self._open.pop(node, None)

    def add_way_out(self, point: Point) -> None:
        """From inside slow ground, the shortest way out may beat the straight line."""
        if self.wades:
            for part in self.table.parts_at(point):
                if part.effect.cost > 1 and part.id not in self.ignore:
                    self.add([Corner(spot_facing(point, part.thing, 0.02), slow=True)])

    def settle(self) -> int | None:
        """Settle the most promising node, if any is left within the limit."""
        heap, costs = self._heap, self.costs
        while heap:
            _, node, parent, cost, checked = heappop(heap)
            if node in costs or self._left[node] < 0:
                continue
            if checked or self._is_direct(parent, node):
                costs[node], self.parents[node] = cost, parent
                self._open.pop(node, None)
                return node
        return None

    def expand(self, node: int) -> None:
        self._link((node,), self._open)

    def _link(self, sources: Iterable[int], targets: _Open) -> None:
        """Queue the lines from settled nodes that graze the corners at both their ends."""
        limit, heap, short = self.limit, self._heap, (self.base.radius * SHORT) ** 2
        for source in sources:
            spent, a = self.costs[source], self.nodes[source]
            (ax, ay), nx, ny, spread = a.at, a.normal_x, a.normal_y, a.spread * a.spread
            for node, x, y, left, b in targets.values():
                dx, dy = x - ax, y - ay
                if (square := dx * dx + dy * dy) > short:
                    off = dx * nx + dy * ny
                    if off * off > spread * square and not (a.slow and b.spread == 1):
                        continue
                    off = (dx * b.normal_x + dy * b.normal_y) / b.spread
                    if off * off > square and not (b.slow and not (nx or ny)):
                        continue
                cost = spent + hypot(dx, dy)
                if cost + left <= limit:
                    heappush(heap, (cost + left, node, source, cost, False))

    def _is_direct(self, parent: int, node: int) -> bool:
        """Whether a line is clear and costs only its length. A dearer one is queued again."""
        start, end = self.nodes[parent].at, self.nodes[node].at
        if self._crowd and self._through_the_crowd(start, end):
            return False
        if obstacle := self.table.in_the_way(self.base, start, end, self.ignore):
            self.discover(obstacle)
            if node not in self._standing:
                self._drop_if_buried(node)
            return False
        crossed = self.wades and ground.crossings(self.table.scenery, start, end, self.ignore)
        if not crossed:
            return True
        for _, _, part in crossed:
            self.discover(part)
        leg = hypot(end[0] - start[0], end[1] - start[1])
        cost = self.costs[parent] + ground.price(crossed, leg)
        if cost + self._left[node] <= self.limit:
            heappush(self._heap, (cost + self._left[node], node, parent, cost, True))
        return False

    def _drop_if_buried(self, node: int) -> None:
        there = Disc(self.point(node), self.base.radius, self.base.id)
        over = self.table.overlaps(there, self.ignore)
        if over or not (self.table.on_table(there) or EDGE in self.ignore):
            self._drop(node)
            for obstacle in over:
                self.discover(obstacle)
        else:
            self._standing.add(node)
