"""Points and polylines."""

from collections.abc import Sequence
from itertools import pairwise
from math import acos, atan2, cos, dist, sin
from typing import TypeAlias

from game.engine.records import Point
from game.tiled.model import turned as turned

Polyline: TypeAlias = tuple[Point, ...]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def step(start: Point, toward: Point, inches: float) -> Point:
    """The point so far from `start` in the direction of `toward`; away from it if negative."""
    apart = dist(start, toward)
    return between(start, toward, inches / apart) if apart else start


def polar(centre: Point, angle: float, inches: float) -> Point:
    """The point so far from `centre`, at an angle in radians clockwise from the right."""
    return centre[0] + cos(angle) * inches, centre[1] + sin(angle) * inches


def length(path: Sequence[Point]) -> float:
    return dist(*path) if len(path) == 2 else sum(map(dist, path, path[1:]))


def cut(path: Sequence[Point], inches: float) -> Polyline:
    """The first so many inches of a path."""
    kept = [path[0]]
    for start, end in pairwise(path):
        if inches <= 0:
            break
        leg = dist(start, end)
        kept.append(end if leg <= inches else between(start, end, inches / leg))
        inches -= leg
    return tuple(kept)


def foot(point: Point, start: Point, end: Point) -> Point:
    """The nearest place to a point on a line."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    ahead, square = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy, dx * dx + dy * dy
    return start if ahead <= 0 else end if ahead >= square else between(start, end, ahead / square)


def closest_approach(path: Sequence[Point], point: Point) -> float:
    """How far along a path it passes nearest to a point."""
    best, travelled = (dist(path[0], point), 0.0), 0.0
    for start, end in pairwise(path):
        if leg := dist(start, end):
            dx, dy = end[0] - start[0], end[1] - start[1]
            ahead = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / leg
            ahead = min(max(ahead, 0.0), leg)
            best = min(best, (dist(between(start, end, ahead / leg), point), travelled + ahead))
            travelled += leg
    return best[1]


def where_circles_meet(one: Point, radius: float, other: Point, others: float) -> list[Point]:
    """The two points, or none. `others` is the second circle's radius."""
    apart = dist(one, other)
    if not abs(radius - others) < apart <= radius + others:
        return []
    cosine = (radius * radius + apart * apart - others * others) / (2 * radius * apart)
    turn, toward = acos(min(max(cosine, -1), 1)), atan2(other[1] - one[1], other[0] - one[0])
    return [polar(one, toward + side, radius) for side in (turn, -turn)]
