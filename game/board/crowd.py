"""Where all the bases stand. They are circles, so arithmetic is quicker than asking Pymunk."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import cached_property
from math import hypot, sqrt
from operator import itemgetter
from typing import TypeAlias

from msgspec import Struct

from game.board.bases import Based
from game.board.obstacles import BASE, BASE_EFFECT, Obstacle
from game.engine.records import PieceId, Point

_Stand: TypeAlias = tuple[float, float, float, PieceId]
"""A base's x, y, radius and id."""
_ROUNDING = 1e-9
_SECOND, _RADIUS = itemgetter(1), itemgetter(2)


class Circle(Struct, frozen=True, gc=False):
    x: float
    y: float
    radius: float
    id: PieceId

    def met(self, start: Point, end: Point, radius: float = 0.0) -> float | None:
        """As `Convex.met` would answer."""
        x, y, own = self.x, self.y, self.radius
        ax, ay, bx, by = start[0] - x, start[1] - y, end[0] - x, end[1] - y
        aa, ab = ax * ax + ay * ay, ax * bx + ay * by
        if sqrt(aa) - own <= radius:
            return 0.0
        square, half, room = aa - 2 * ab + (bx * bx + by * by), ab - aa, own + radius
        under_root = half * half - square * (aa - room * room)
        if under_root < 0 or not square:
            return None
        share = (-half - sqrt(under_root)) / square
        return share if 0 <= share <= 1 else None

    def outward(self, point: Point) -> Point:
        """The unit vector from its centre toward a point."""
        x, y = point[0] - self.x, point[1] - self.y
        apart = hypot(x, y)
        return (x / apart, y / apart) if apart > _ROUNDING else (0.0, 1.0)


class Crowd:
    """A snapshot of the pieces that are on the table, sorted from left to right so that a question
    looks at one strip of it."""

    def __init__(self, bases: Iterable[Based] = ()) -> None:
        self.bases = {it.id: it for it in bases if it.at is not None}
        self._circles = sorted([(*it.centre, it.radius, key) for key, it in self.bases.items()])
        self._xs = [circle[0] for circle in self._circles]
        self._widest = max(map(_RADIUS, self._circles), default=0.0) + _ROUNDING

    def after_move(self, base: Based) -> "Crowd":
        """The same crowd, once a piece has come, gone or changed its place."""
        other = Crowd.__new__(Crowd)
        bases, circles, xs = self.bases.copy(), self._circles.copy(), self._xs.copy()
        if (was := bases.pop(base.id, None)) is not None:
            place = bisect_left(circles, (*was.centre, was.radius, was.id))
            del circles[place], xs[place]
        if base.at is not None:
            bases[base.id] = base
            place = bisect_left(circles, stand := (*base.at, base.radius, base.id))
            circles.insert(place, stand)
            xs.insert(place, stand[0])
        other.bases, other._circles, other._xs = bases, circles, xs
        other._widest = max(self._widest, base.radius + _ROUNDING)
        return other

    @cached_property
    def stands(self) -> frozenset[_Stand]:
        """Where every base is, for a question whose answer depends on that."""
        return frozenset(self._circles)

    def obstacle(self, key: PieceId) -> Obstacle:
        base = self.bases[key]
        return Obstacle(key, BASE, base.height, BASE_EFFECT, base)

    def around(self, point: Point, reach: float, own: str = "") -> list[PieceId]:
        """The other bases whose edges are within reach of a point, nearest first."""
        (px, py), out = point, reach + self._widest
        top, bottom, found = py - out, py + out, []
        for x, y, radius, key in self._strip(px - out, px + out):
            if top <= y <= bottom and key != own:
                apart = hypot(x - px, y - py) - radius
                if apart <= reach:
                    found.append((apart, key))
        if len(found) < 2:
            return [found[0][1]] if found else []
        found.sort()
        return list(map(_SECOND, found))

    def has_any_around(self, point: Point, reach: float, wanted: Collection[PieceId]) -> bool:
        """Whether `around` would give any of these."""
        (px, py), out = point, reach + self._widest
        for x, y, radius, key in self._strip(px - out, px + out):
            if key in wanted and hypot(x - px, y - py) - radius <= reach:
                return True
        return False

    def met(
        self,
        start: Point,
        end: Point,
        radius: float,
        own: str,
        ignore: Collection[str],
        until: float = 1.0,
    ) -> list[tuple[float, Circle]]:
        """The other bases that a disc touches as it moves along a line, each with the share of
        the line that comes before it. Those met later than `until` may be left out."""
        (ax, ay), out = start, radius + self._widest
        dx, dy = end[0] - ax, end[1] - ay
        bx, by = ax + dx * until, ay + dy * until
        left, right = (ax - out, bx + out) if dx > 0 else (bx - out, ax + out)
        top, bottom = (ay - out, by + out) if dy > 0 else (by - out, ay + out)
        leg, found = hypot(dx, dy), []
        for x, y, size, key in self._strip(left, right):
            if top <= y <= bottom and key != own:
                wide = (size + radius + _ROUNDING) * leg
                if -wide <= (x - ax) * dy - (y - ay) * dx <= wide and key not in ignore:
                    circle = Circle(x, y, size, key)
                    if (share := circle.met(start, end, radius)) is not None:
                        found.append((share, circle))
        return found

    def _strip(self, left: float, right: float) -> list[_Stand]:
        return self._circles[bisect_left(self._xs, left) : bisect_left(self._xs, right)]


NOBODY = Crowd()
