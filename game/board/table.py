"""The table as it stands in one state: who is where, and what is in the way.

Further questions take a table: see `sight`, `paths`, `reach`, `routes`, `spots` and `placing`.
Distances are in `measure`. Wherever a query takes `ignore`, it holds ids of pieces or terrain.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, repeat
from math import dist
from typing import TypeAlias

from game.board import ground
from game.board.bases import ROUND, Base, Based, Disc
from game.board.chipmunk import Convex
from game.board.crowd import NOBODY, Circle, Crowd
from game.board.lines import Polyline, between, cut, length
from game.board.measure import CONTACT, EPSILON, SLACK, Thing, gap
from game.board.obstacles import EDGE, Effect, Effects, Hit, Obstacle, nearest_first
from game.board.spaces import SCREEN, SOLID, scenery_for
from game.engine.records import PieceId, Point, TerrainId
from game.engine.terrain import Layout, Terrain

_EDGE_EFFECT = Effect(stops_bases=True)
_Met: TypeAlias = tuple[float, Convex | Circle, Obstacle]
"""The share of a line before an obstacle, the shape of it that is met, and that obstacle."""


class Table:
    """A snapshot, cheap to make: it keeps answering for the pieces and terrain it was given.

    Pieces that are off the table are left out. Of those that are on it, only the place and the size
    are sure to be up to date. Tables share their Pymunk spaces, so they belong to one thread.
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
        self.crowd = Crowd(bases) if bases else NOBODY

    @property
    def bases(self) -> Mapping[PieceId, Based]:
        return self.crowd.bases

    def with_crowd(self, crowd: Crowd) -> "Table":
        """The same land, with these pieces on it instead."""
        other = Table.__new__(Table)
        other.width, other.height, other.scenery = self.width, self.height, self.scenery
        other.crowd = crowd
        return other

    def with_bases(self, bases: Iterable[Based]) -> "Table":
        return self.with_crowd(Crowd(bases))

    def after_move(self, base: Based) -> "Table":
        return self.with_crowd(self.crowd.after_move(base))

    def without_bases(self) -> "Table":
        return self.with_crowd(NOBODY)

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

    def edge_spots(self, point: Point, radius: float) -> tuple[Point, ...]:
        """Where a base so wide touches each of the four edges, straight out from a point."""
        x, y = point
        return (radius, y), (x, radius), (self.width - radius, y), (x, self.height - radius)

    def on_table(self, base: Base) -> bool:
        (x, y), least = base.centre, base.radius - SLACK
        return least <= x <= self.width - least and least <= y <= self.height - least

    def near(self, thing: Thing, inches: float) -> list[PieceId]:
        """The other pieces within so many inches of something, edge to edge, nearest first."""
        if isinstance(thing, ROUND):
            return self.crowd.around(thing.centre, thing.radius + inches + EPSILON, thing.id)
        gaps = sorted((gap(base, thing), key) for key, base in self.bases.items())
        return [key for apart, key in gaps if apart <= inches + EPSILON]

    def touching(self, thing: Thing) -> list[PieceId]:
        return self.near(thing, CONTACT)

    def screens_near(self, base: Base, inches: float) -> Iterator[Obstacle]:
        """The parts that stop or mask sight within so many inches of a base, nearest first."""
        at, reach = base.centre, base.radius + inches + EPSILON
        if found := self.scenery.space.nearest(at, reach, SCREEN):
            # The nearest costs little to find, and is mostly all that is wanted.
            yield (first := found[2])
            yield from (it for it in self.scenery.around(at, reach, SCREEN) if it is not first)

    def parts_at(self, point: Point) -> list[Obstacle]:
        return self.scenery.around(point, EPSILON)

    def obstacles_near(self, base: Base, inches: float) -> list[Obstacle]:
        """The parts and then the bases, its own included, within so many inches of a base."""
        at, reach = base.centre, base.radius + inches
        return [
            *self.scenery.around(at, reach),
            *map(self.crowd.obstacle, self.crowd.around(at, reach)),
        ]

    def overlaps(self, base: Base, ignore: Collection[str] = ()) -> list[Obstacle]:
        """The solid terrain and then the other bases that keep a base from standing there."""
        at, room = base.centre, base.radius - SLACK
        found = self.scenery.around(at, room, SOLID)
        if ignore:
            found = [part for part in found if part.id not in ignore]
        for key in self.crowd.around(at, room, base.id):
            if key not in ignore:
                found.append(self.crowd.obstacle(key))
        return found

    def fits(self, base: Base, ignore: Collection[str] = ()) -> bool:
        """Whether a base can stand there: on the table and overlapping nothing."""
        if not self.on_table(base) and EDGE not in ignore:
            return False
        at, room = base.centre, base.radius - SLACK
        for key in self.crowd.around(at, room, base.id):
            if key not in ignore:
                return False
        if ignore:
            return all(part.id in ignore for part in self.scenery.around(at, room, SOLID))
        return self.scenery.has_room(at, room)

    def which_fit(
        self, base: Base, spots: Sequence[Point], ignore: Collection[str] = ()
    ) -> list[bool]:
        """`fits` for each of many places that lie close together, with one look round."""
        if not spots:
            return []
        # Of places in order round something, these two are about opposite.
        middle = between(spots[0], spots[len(spots) // 2], 0.5)
        reach = max(map(dist, repeat(middle), spots)) + base.radius
        free, room = list(spots), base.radius - SLACK
        for key in self.crowd.around(middle, reach, base.id):
            if key not in ignore:
                centre, radius = self.bases[key].centre, self.bases[key].radius
                free = [spot for spot in free if dist(spot, centre) - radius > room]
        if ignore or not self.on_table(Disc(middle, reach)):
            land = self.without_bases()
            free = [spot for spot in free if land.fits(Disc(spot, base.radius), ignore)]
        elif not self.scenery.has_room(middle, reach):
            free = [spot for spot in free if self.scenery.has_room(spot, room)]
        return list(map(set(free).__contains__, spots))

    def sweep(self, base: Base, path: Sequence[Point], ignore: Collection[str] = ()) -> Hit | None:
        """The first thing that stops a base from following a path, the table's edge included.

        A base may slide along what it touches, and back out of what it already overlaps.
        """
        travelled = 0.0
        for start, end in pairwise(path):
            if hit := self.sweep_leg(base, start, end, ignore):
                return Hit(travelled + hit.distance, hit.point, hit.obstacle)
            travelled += dist(start, end)
        return None

    def sweep_leg(
        self, base: Base, start: Point, end: Point, ignore: Collection[str] = ()
    ) -> Hit | None:
        """`sweep`, for one straight line."""
        if not (leg := dist(start, end)):
            return None
        stop = None
        part = self._first_of_all_parts(base, start, end, ignore)
        if first := self._first_met(base, start, end, ignore, part):
            share = _share_before(first, base, start, end)
            stop = Hit(share * leg, between(start, end, share), first[2])
        if EDGE not in ignore and (edge := self._edge_hit(base.radius, start, end)):
            return min(stop, edge, key=nearest_first) if stop else edge
        return stop

    def stopped_after(
        self, base: Base, start: Point, end: Point, ignore: Collection[str] = ()
    ) -> float | None:
        """The distance of `sweep_leg`'s hit, at less cost."""
        if start == end:
            return None
        inches = None
        part = self._part_met(base, start, end, ignore)
        if first := self._first_met(base, start, end, ignore, part):
            inches = _share_before(first, base, start, end) * dist(start, end)
        if EDGE not in ignore and (edge := self._edge_hit(base.radius, start, end)):
            return edge.distance if inches is None else min(inches, edge.distance)
        return inches

    def in_the_way(
        self, base: Base, start: Point, end: Point, ignore: Collection[str] = ()
    ) -> Obstacle | None:
        """Something that `sweep_leg` would meet, at less cost: it need not be the first."""
        if start == end:
            return None
        part = self._part_met(base, start, end, ignore)
        if met := part or self._first_met(base, start, end, ignore, None):
            return met[2]
        edge = None if EDGE in ignore else self._edge_hit(base.radius, start, end)
        return edge.obstacle if edge else None

    def _part_met(
        self, base: Base, start: Point, end: Point, ignore: Collection[str]
    ) -> _Met | None:
        """`_first_of_all_parts`, or one that ties with it."""
        radius = base.radius - SLACK if base.radius > SLACK else 0.0
        met = self.scenery.space.first(start, end, radius, SOLID)
        if met is None or (met[0] and met[2].id not in ignore):
            return met
        return self._first_of_all_parts(base, start, end, ignore)

    def _first_of_all_parts(
        self, base: Base, start: Point, end: Point, ignore: Collection[str]
    ) -> _Met | None:
        first = None
        for met in self.scenery.space.along(start, end, max(base.radius - SLACK, 0.0), SOLID):
            share, shape, part = met
            if part.id not in ignore and (share or _digs_in(shape.outward(start), start, end)):
                first = _sooner(first, met)
        return first

    def _first_met(
        self, base: Base, start: Point, end: Point, ignore: Collection[str], part: _Met | None
    ) -> _Met | None:
        """The first base that is met, or else the given part if that comes sooner."""
        first, radius = part, base.radius - SLACK if base.radius > SLACK else 0.0
        until = first[0] if first else 1.0
        for share, circle in self.crowd.met(start, end, radius, base.id, ignore, until):
            if share or _digs_in(circle.outward(start), start, end):
                first = _sooner(first, (share, circle, self.crowd.obstacle(circle.id)))
        return first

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
        travelled = 0.0
        for start, end in pairwise(path):
            if (inches := self.stopped_after(base, start, end, ignore)) is not None:
                return cut(path, travelled + inches)
            travelled += dist(start, end)
        return tuple(path)

    def cost(self, path: Sequence[Point], ignore: Collection[str] = ()) -> float:
        """The allowance that a path spends: its length, weighted by the ground, plus tolls."""
        if not self.scenery.slows:
            return length(path)
        if len(path) == 2:
            return ground.leg_cost(self.scenery, path[0], path[1], ignore)
        return sum([ground.leg_cost(self.scenery, a, b, ignore) for a, b in pairwise(path)])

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


def _sooner(one: _Met | None, other: _Met | None) -> _Met | None:
    """Pymunk's own order of hits depends on the past of its space; this one does not."""
    if one is None or other is None:
        return one or other
    if one[0] != other[0]:
        return one if one[0] < other[0] else other
    return other if other[2].key < one[2].key else one


def _share_before(met: _Met, base: Base, start: Point, end: Point) -> float:
    """It stops where the whole base touches, so that the shortened path is itself clear."""
    share, exact = met[0], met[1].met(start, end, base.radius)
    return share if exact is None or share < exact else exact


def _digs_in(outward: Point, start: Point, end: Point) -> bool:
    """Shapes are convex, so a line that starts by leaving one never comes back to it."""
    return outward[0] * (end[0] - start[0]) + outward[1] * (end[1] - start[1]) < -EPSILON
