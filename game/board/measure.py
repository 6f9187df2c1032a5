"""Distances from edge to edge. They need no table: nothing in between matters."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, inf
from typing import TypeAlias

from game.board.bases import ROUND, Base, Based, Disc
from game.board.chipmunk import Convex, Nearest
from game.board.lines import Polyline, cut, length
from game.board.shapes import Footprint, footprints
from game.engine.records import Point
from game.engine.terrain import Terrain

CONTACT = 0.01
"""Things this far apart, or less, are touching."""
SLACK = 0.002
"""An overlap this small is rounding, and stops nothing."""
EPSILON = 1e-6
"""What comparisons of distance and cost forgive."""

Thing: TypeAlias = Based | Disc | Terrain | Footprint
"""Anything that can be measured to. A bare point is `Disc(point)`."""


def gap(one: Thing, other: Thing) -> float:
    """Inches from edge to edge; zero or less where they overlap."""
    if isinstance(one, ROUND):
        if isinstance(other, ROUND):
            return dist(one.centre, other.centre) - other.radius - one.radius
        return distance(one.centre, other) - one.radius
    if isinstance(other, ROUND):
        return gap(other, one)
    pairs = ((a, b) for a in parts_of(one) for b in parts_of(other))
    return min((min(_reach(a, b), _reach(b, a)) for a, b in pairs), default=inf)


def touching(one: Thing, other: Thing) -> bool:
    return within(one, other, CONTACT)


def within(one: Thing, other: Thing, inches: float) -> bool:
    return gap(one, other) <= inches + EPSILON


def overlapping(base: Base, thing: Thing) -> bool:
    """Whether a base lies over something by more than rounding."""
    if isinstance(thing, Footprint):
        (x, y), out, (left, top, right, bottom) = base.centre, base.radius, thing.bounds
        if not (left - out < x < right + out and top - out < y < bottom + out):
            return False
    return gap(base, thing) < -SLACK


def contains(thing: Thing, point: Point) -> bool:
    if isinstance(thing, Footprint):
        left, top, right, bottom = thing.bounds
        if not (left <= point[0] <= right and top <= point[1] <= bottom):
            return False
    return distance(point, thing) <= 0


def distance(point: Point, thing: Thing) -> float:
    """Inches from a point to a thing's edge; negative from inside."""
    shapes = shapes_of(thing)
    if len(shapes) == 1:
        return shapes[0].distance(point)
    return min([shape.distance(point) for shape in shapes])


def nearest(point: Point, thing: Thing) -> Nearest:
    """The nearest `point` of a thing's edge, its `distance`, and the `gradient` away from it."""
    shapes = shapes_of(thing)
    shape = shapes[0] if len(shapes) == 1 else min(shapes, key=lambda it: it.distance(point))
    return shape.nearest(point)


def crosses(start: Point, end: Point, part: Footprint) -> bool:
    """Whether a line touches a part."""
    return any(shape.met(start, end) is not None for shape in part.shapes)


def first_within(base: Base, path: Sequence[Point], thing: Thing, inches: float) -> Polyline | None:
    """The path as far as the base first comes within so many inches of a thing, if it does."""
    reach, travelled = base.radius + inches, 0.0
    if (further := gap(Disc(path[0]), thing) - reach) <= EPSILON:
        return (path[0],)
    if further > length(path) + EPSILON:
        return None
    for start, end in pairwise(path):
        if leg := dist(start, end):
            hits = [shape.met(start, end, reach) for shape in shapes_of(thing)]
            if shares := [share for share in hits if share is not None]:
                return cut(path, travelled + leg * min(shares))
            travelled += leg
    return tuple(path) if distance(path[-1], thing) <= reach + EPSILON else None


def parts_of(thing: Terrain | Footprint) -> tuple[Footprint, ...]:
    """Terrain that has no shape is measured to its centre."""
    if isinstance(thing, Footprint):
        return (thing,)
    return footprints(thing) or (Footprint(thing.id, thing.kind, (thing.at,)),)


def shapes_of(thing: Thing) -> Sequence[Convex]:
    if isinstance(thing, Footprint):
        return thing.shapes
    if isinstance(thing, Terrain):
        return [shape for part in parts_of(thing) for shape in part.shapes]
    return _circle(thing.centre, thing.radius)


@lru_cache(maxsize=1024)
def _circle(centre: Point, radius: float) -> tuple[Convex]:
    return (Convex((centre,), radius),)


def _reach(part: Footprint, other: Footprint) -> float:
    """The gap from the nearest corner of one part to another, or none if their sides cross."""
    least = min(distance(corner, other) for corner in part.points) - part.radius
    if least > 0 and len(part.points) > 1:
        for start, end in pairwise((*part.points, part.points[0])):
            if start != end and crosses(start, end, other):
                return 0.0
    return least
