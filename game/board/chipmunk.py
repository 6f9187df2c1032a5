"""Pymunk's shapes and spaces, with the commonest queries put straight to Chipmunk, its C library.

Pymunk wraps each answer in named tuples and vectors, at four times the cost of finding it, and the
rules ask dozens of questions a decision. This is the only module that reaches behind its back.
"""

from math import dist
from typing import Any, Generic, TypeVar

import pymunk
from msgspec import Struct
from pymunk._chipmunk_cffi import ffi, lib

from game.board.lines import Polyline
from game.engine.records import Point

_SLIVER = 1e-7
_HAIR = 1e-4
_EVERY_BIT = pymunk.ShapeFilter.ALL_CATEGORIES()
# Each answer is read as soon as it is written, and the board belongs to one thread.
_ON_LINE = ffi.new("cpSegmentQueryInfo *")
_AT_POINT = ffi.new("cpPointQueryInfo *")
_cut_shape, _measure_shape = lib.cpShapeSegmentQuery, lib.cpShapePointQuery
_cut_space, _measure_space = lib.cpSpaceSegmentQueryFirst, lib.cpSpacePointQueryNearest

T = TypeVar("T")


class Kinds:
    """The shapes that a query is about: those that have any of these bits."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.filter = pymunk.ShapeFilter(mask=bits)
        self.in_c = ffi.new("cpShapeFilter *", self.filter)[0]


class Nearest(Struct, frozen=True, gc=False):
    point: Point
    """On the edge of a shape."""
    distance: float
    """Negative from inside."""
    gradient: Point
    """The unit vector that leads away from the shape."""


class Convex:
    """A point, a line or a convex polygon, thickened by a radius."""

    __slots__ = "_in_c", "shape"

    def __init__(self, points: Polyline, radius: float, body: pymunk.Body | None = None) -> None:
        """With no body it belongs to no space, and is asked by itself."""
        self.shape = _shape(body, points, radius)
        self._in_c = self.shape._shape
        if body is None:
            self.shape.update(pymunk.Transform.identity())

    def met(self, start: Point, end: Point, radius: float = 0.0) -> float | None:
        """The share of a line that a disc moves along before it touches, if it does."""
        if _cut_shape(self._in_c, start, end, radius, _ON_LINE):
            share: float = _ON_LINE.alpha
            return share
        return None

    def distance(self, point: Point) -> float:
        inches: float = _measure_shape(self._in_c, point, _AT_POINT)
        return inches

    def nearest(self, point: Point) -> Nearest:
        inches = _measure_shape(self._in_c, point, _AT_POINT)
        at, away = _AT_POINT.point, _AT_POINT.gradient
        return Nearest((at.x, at.y), inches, (away.x, away.y))

    def outward(self, point: Point) -> Point:
        _measure_shape(self._in_c, point, _AT_POINT)
        away = _AT_POINT.gradient
        return away.x, away.y


def _shape(body: pymunk.Body | None, points: Polyline, radius: float) -> pymunk.Shape:
    if len(points) == 1:
        return pymunk.Circle(body, radius, points[0])
    if len(points) == 2:
        # A swept circle can miss the end of a `Segment`, and a `Poly` of two corners takes points
        # in line with it to be inside. A sliver of a rectangle does neither.
        (ax, ay), (bx, by) = points
        scale = _SLIVER / dist(*points)
        x, y = (ay - by) * scale, (bx - ax) * scale
        points = (ax + x, ay + y), (ax - x, ay - y), (bx - x, by - y), (bx + x, by + y)
    return pymunk.Poly(body, points, radius=radius)


class Space(Generic[T]):
    """Shapes that stand still, each with its owner. A query gives for each shape that it finds a
    share of the line or a distance, then the shape and its owner. Lists are in no order.

    Chipmunk gives a list only through a slow callback, and most lists would hold one shape or none.
    So each shape is a group of its own, which a second query can leave out to see if it is alone.
    """

    def __init__(self) -> None:
        self._space = pymunk.Space()
        self._in_c = self._space._space
        self._owned: dict[Any, tuple[Convex, T]] = {}

    def __len__(self) -> int:
        return len(self._space.static_body.shapes)

    def add(self, points: Polyline, radius: float, bits: int, owner: T) -> Convex:
        convex = Convex(points, radius, self._space.static_body)
        convex.shape.filter = pymunk.ShapeFilter(group=id(convex), categories=bits)
        self._space.add(convex.shape)
        self.hand_over(convex, owner)
        return convex

    def hand_over(self, convex: Convex, owner: T) -> None:
        self._owned[convex._in_c] = convex, owner

    def remove(self, shapes: list[Convex]) -> None:
        for convex in shapes:
            self._space.remove(convex.shape)
            convex.shape.body = None
            del self._owned[convex._in_c]
        if shapes:
            # Pymunk holds on to removed shapes until a step. One of no length does nothing else.
            self._space.step(0)

    def first(
        self, start: Point, end: Point, radius: float, kinds: Kinds
    ) -> tuple[float, Convex, T] | None:
        """What a disc touches first as it moves along a line."""
        if found := _cut_space(self._in_c, start, end, radius, kinds.in_c, _ON_LINE):
            convex, owner = self._owned[found]
            return _ON_LINE.alpha, convex, owner
        return None

    def along(
        self, start: Point, end: Point, radius: float, kinds: Kinds
    ) -> list[tuple[float, Convex, T]]:
        """All that it touches."""
        # A space can miss a touch at the very end, so it is asked a hair wider than its shapes.
        space, wide = self._in_c, radius + _HAIR
        if not (first := _cut_space(space, start, end, wide, kinds.in_c, _ON_LINE)):
            return []
        near = [self._owned[first]]
        if _cut_space(space, start, end, wide, (id(near[0][0]), _EVERY_BIT, kinds.bits), _ON_LINE):
            hits = self._space.segment_query(start, end, wide, kinds.filter)
            near = [self._owned[hit.shape._shape] for hit in hits]
        found = []
        for convex, owner in near:
            if (share := convex.met(start, end, radius)) is not None:
                found.append((share, convex, owner))
        return found

    def nearest(self, point: Point, reach: float, kinds: Kinds) -> tuple[float, Convex, T] | None:
        """The nearest within reach of a point."""
        if found := _measure_space(self._in_c, point, reach, kinds.in_c, _AT_POINT):
            convex, owner = self._owned[found]
            return _AT_POINT.distance, convex, owner
        return None

    def around(self, point: Point, reach: float, kinds: Kinds) -> list[tuple[float, Convex, T]]:
        """All within reach of it."""
        if (found := self.nearest(point, reach, kinds)) is None:
            return []
        others = id(found[1]), _EVERY_BIT, kinds.bits
        if not _measure_space(self._in_c, point, reach, others, _AT_POINT):
            return [found]
        hits = self._space.point_query(point, reach, kinds.filter)
        return [(hit.distance, *self._owned[hit.shape._shape]) for hit in hits]
