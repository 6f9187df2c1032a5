"""The table as it stands in one state: who is where, and what is in the way.

Further questions take a table: see `sight`, `paths`, `reach`, `routes`, `spots` and `placing`.
Distances are in `measure`. Wherever a query takes `ignore`, it holds ids of pieces or terrain.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import dist

import pymunk

from game.board import ground
from game.board.bases import Base, Based, Disc
from game.board.lines import Polyline, between, cut
from game.board.measure import CONTACT, EPSILON, SLACK, Thing, gap
from game.board.obstacles import EDGE, Effect, Effects, Hit, Obstacle, nearest_first
from game.board.spaces import SOLID, Crowd, Scenery, scenery_for
from game.engine.records import PieceId, Point, TerrainId
from game.engine.terrain import Layout, Terrain

_CROWD = Crowd()
_EDGE_EFFECT = Effect(stops_bases=True)


class Table:
    """A snapshot, cheap to make: it keeps answering for the pieces and terrain it was given.

    Pieces that are off the table are left out. All tables share one space for their bases, so they
    belong to one thread.
    """

    def __init__(
        self,
        layout: Layout,
        effects: Effects,
        terrain: Mapping[TerrainId, Terrain],
        bases: Iterable[Based] = (),
    ) -> None:
        self.width, self.height = layout.width, layout.height
        self.scenery = scenery_for(terrain, effects)
        self.bases: Mapping[PieceId, Based] = {b.id: b for b in bases if b.at is not None}

    @property
    def crowd(self) -> Crowd:
        """The shared space, brought in line with this table. Never keep it."""
        if _CROWD.shown is not self.bases:
            _CROWD.show(self.bases)
        return _CROWD

    @property
    def layers(self) -> tuple[Scenery | Crowd, ...]:
        return (self.scenery, self.crowd) if self.bases else (self.scenery,)

    def with_bases(self, bases: Iterable[Based]) -> "Table":
        """The same land, with these pieces on it instead."""
        other = Table.__new__(Table)
        other.width, other.height, other.scenery = self.width, self.height, self.scenery
        other.bases = {b.id: b for b in bases if b.at is not None}
        return other

    def without_bases(self) -> "Table":
        return self.with_bases(())

    @cached_property
    def stands(self) -> frozenset[tuple[PieceId, Point | None, float]]:
        """Where every base is, for a question whose answer depends on that."""
        return frozenset([(it.id, it.at, it.radius) for it in self.bases.values()])

    def edge_gap(self, base: Base) -> float:
        """Inches from a base to the nearest table edge; negative if it hangs over."""
        x, y = base.centre
        return min(x, y, self.width - x, self.height - y) - base.radius

    def kept_on(self, point: Point, radius: float = 0) -> Point:
        """The nearest place to a point at which a base so wide is wholly on the table."""
        return (
            min(max(point[0], radius), self.width - radius),
            min(max(point[1], radius), self.height - radius),
        )

    def on_table(self, base: Base) -> bool:
        return self.edge_gap(base) >= -SLACK

    def near(self, thing: Thing, inches: float) -> list[PieceId]:
        """The other pieces within so many inches of something, edge to edge, nearest first."""
        if isinstance(thing, Based | Disc):
            found = self.crowd.around(thing.centre, thing.radius + inches + EPSILON)
            return [obstacle.id for obstacle in found if obstacle.id != thing.id]
        gaps = sorted((gap(base, thing), key) for key, base in self.bases.items())
        return [key for apart, key in gaps if apart <= inches + EPSILON]

    def touching(self, thing: Thing) -> list[PieceId]:
        return self.near(thing, CONTACT)

    def parts_near(self, base: Base, inches: float) -> list[Obstacle]:
        """The parts of terrain, of any kind, within so many inches of a base, nearest first."""
        at, reach, scenery = base.centre, base.radius + inches + EPSILON, self.scenery
        return list(scenery.recall(("parts", at, reach), lambda: scenery.around(at, reach)))

    def parts_at(self, point: Point) -> list[Obstacle]:
        return self.parts_near(Disc(point), 0)

    def obstacles_near(self, base: Base, inches: float) -> list[Obstacle]:
        """The parts and then the bases, its own included, within so many inches of a base."""
        reach = base.radius + inches
        return [found for layer in self.layers for found in layer.around(base.centre, reach)]

    def overlaps(self, base: Base, ignore: Collection[str] = ()) -> list[Obstacle]:
        """The solid terrain and then the other bases that keep a base from standing there."""
        return [
            obstacle
            for layer in self.layers
            for obstacle in layer.around(base.centre, base.radius - SLACK, SOLID)
            if obstacle.id != base.id and obstacle.id not in ignore
        ]

    def fits(self, base: Base, ignore: Collection[str] = ()) -> bool:
        """Whether a base can stand there: on the table and overlapping nothing."""
        return (self.on_table(base) or EDGE in ignore) and not self.overlaps(base, ignore)

    def which_fit(
        self, base: Base, spots: Sequence[Point], ignore: Collection[str] = ()
    ) -> list[bool]:
        """`fits` for each of many places that lie close together, with one look at the spaces."""
        if not spots:
            return []
        xs, ys = zip(*spots, strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        reach = max(dist(middle, spot) for spot in spots) + base.radius
        near = [
            obstacle
            for layer in self.layers
            for obstacle in layer.around(middle, reach, SOLID)
            if obstacle.id != base.id and obstacle.id not in ignore
        ]
        room = base.radius - SLACK
        discs = [(it.thing.centre, it.thing.radius) for it in near if isinstance(it.thing, Based)]
        open_ground = len(discs) == len(near) and self.on_table(Disc(middle, reach))
        land = self.without_bases()
        return [
            all(dist(spot, centre) - radius > room for centre, radius in discs)
            and (open_ground or land.fits(Disc(spot, base.radius, base.id), ignore))
            for spot in spots
        ]

    def sweep(self, base: Base, path: Sequence[Point], ignore: Collection[str] = ()) -> Hit | None:
        """The first thing that stops a base from following a path, the table's edge included.

        A base may slide along what it touches, and back out of what it already overlaps.
        """
        travelled = 0.0
        for start, end in pairwise(path):
            if hit := self.sweep_leg(base, start, end, ignore):
                return hit._replace(distance=travelled + hit.distance)
            travelled += dist(start, end)
        return None

    def sweep_leg(
        self, base: Base, start: Point, end: Point, ignore: Collection[str] = ()
    ) -> Hit | None:
        """`sweep`, for one straight line."""
        if not (leg := dist(start, end)):
            return None
        stop = None
        if met := _first_met(self.layers, base, start, end, ignore):
            share, shape, obstacle = met
            # Stop where the whole base touches, so that the shortened path is itself clear.
            if exact := shape.segment_query(start, end, base.radius):
                share = min(share, exact.alpha)
            stop = Hit(share * leg, between(start, end, share), obstacle)
        if EDGE not in ignore and (edge := self._edge_hit(base.radius, start, end)):
            return min(stop, edge, key=nearest_first) if stop else edge
        return stop

    def in_the_way(
        self, base: Base, start: Point, end: Point, ignore: Collection[str] = ()
    ) -> Obstacle | None:
        """Something that `sweep_leg` would meet, at less cost: it need not be the first."""
        if start == end:
            return None
        radius = max(base.radius - SLACK, 0.0)
        if found := self.scenery.space.segment_query_first(start, end, radius, SOLID):
            part = self.scenery.obstacles[found.shape]
            if found.alpha and part.id not in ignore and part.id != base.id:
                return part
        layers = self.layers if found else self.layers[1:]
        if met := _first_met(layers, base, start, end, ignore):
            return met[2]
        edge = None if EDGE in ignore else self._edge_hit(base.radius, start, end)
        return edge.obstacle if edge else None

    def _edge_hit(self, radius: float, start: Point, end: Point) -> Hit | None:
        x, y = end
        least = radius - SLACK
        if least <= x <= self.width - least and least <= y <= self.height - least:
            return None
        before = start[0], start[1], self.width - start[0], self.height - start[1]
        after = x, y, self.width - x, self.height - y
        shares = [
            max(was - radius, 0.0) / (was - now)
            for was, now in zip(before, after, strict=True)
            if now < least and now < was
        ]
        if not shares:
            return None
        point = between(start, end, min(shares))
        return Hit(dist(start, point), point, Obstacle(EDGE, EDGE, 0, _EDGE_EFFECT, Disc(point)))

    def until_blocked(
        self, base: Base, path: Sequence[Point], ignore: Collection[str] = ()
    ) -> Polyline:
        """As much of a path as a base can follow."""
        hit = self.sweep(base, path, ignore)
        return cut(path, hit.distance) if hit else tuple(path)

    def cost(self, path: Sequence[Point], ignore: Collection[str] = ()) -> float:
        """The allowance that a path spends: its length, weighted by the ground, plus tolls."""
        return sum(ground.leg_cost(self.scenery, a, b, ignore) for a, b in pairwise(path))

    def until_spent(
        self, path: Sequence[Point], allowance: float, ignore: Collection[str] = ()
    ) -> Polyline:
        """As much of a path as an allowance pays for."""
        kept = [path[0]]
        for start, end in pairwise(path):
            share, spent = ground.afford(self.scenery, start, end, allowance, ignore)
            if share < 1:
                return (*kept, between(start, end, share)) if share > 0 else tuple(kept)
            kept.append(end)
            allowance -= spent
        return tuple(kept)


def _first_met(
    layers: Iterable[Scenery | Crowd], base: Base, start: Point, end: Point, ignore: Collection[str]
) -> tuple[float, pymunk.Shape, Obstacle] | None:
    """The share of a line that a base covers before it meets something, and what it meets."""
    first, least = None, None
    radius = max(base.radius - SLACK, 0.0)
    for layer in layers:
        for shape, _, _, share in layer.space.segment_query(start, end, radius, SOLID):
            obstacle = layer.obstacles[shape]
            if obstacle.id == base.id or obstacle.id in ignore:
                continue
            rank = share, obstacle.id, obstacle.number
            if (least is None or rank < least) and (share or _digs_in(shape, start, end)):
                first, least = (share, shape, obstacle), rank
    return first


def _digs_in(shape: pymunk.Shape, start: Point, end: Point) -> bool:
    """Shapes are convex, so a line that starts by leaving one never comes back to it."""
    x, y = shape.point_query(start).gradient
    return x * (end[0] - start[0]) + y * (end[1] - start[1]) < -EPSILON
