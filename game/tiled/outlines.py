"""Any Tiled shape as the circles, thick lines and polygons that terrain is made of."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from math import cos, isclose, pi, sin

from game.engine.records import Point
from game.engine.terrain import Part
from game.tiled.model import MapObject, turned

_SIDES_OF_AN_OVAL = 32
_ROUND_ENOUGH = 0.01


def rounded(point: Point) -> Point:
    # Adding zero turns -0.0 into 0.0, which a save would otherwise keep apart.
    return round(point[0], 4) + 0.0, round(point[1], 4) + 0.0


def extent_of(shape: MapObject) -> tuple[Point, Point]:
    """The middle and the size of a shape, from its origin and before it is turned."""
    if shape.shape == "point":
        return (0.0, 0.0), (0.0, 0.0)
    xs, ys = zip(*(shape.points or ((0.0, 0.0), shape.size)), strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return middle, (max(xs) - min(xs), max(ys) - min(ys))


def parts_of(
    shape: MapObject, kind: str, centre: Point, scale: Point, thickness: float
) -> Iterator[Part]:
    """The shape measured from `centre` and multiplied by `scale`, where negative mirrors it.

    A shape with no area is a line, `thickness` wide after scaling.
    """

    def placed(point: Point) -> Point:
        x, y = turned(point, shape.angle, shape.origin)
        return rounded(((x - centre[0]) * scale[0], (y - centre[1]) * scale[1]))

    _, (width, height) = extent_of(shape)
    if shape.shape in ("ellipse", "capsule") and width and height:
        yield _curved(shape, kind, placed, scale)
        return
    right, bottom = shape.size if shape.shape != "point" else (0.0, 0.0)
    corners = shape.points or ((0.0, 0.0), (right, 0.0), (right, bottom), (0.0, bottom))
    points = [point for point, _ in groupby(map(placed, corners))]
    if shape.shape != "polyline" and len(points) > 1 and points[0] == points[-1]:
        points.pop()
    if len(points) == 1 or (shape.shape != "polyline" and _has_area(points)):
        yield Part(kind, tuple(points))
    else:
        yield from (Part(kind, ends, round(thickness / 2, 4)) for ends in pairwise(points))


def _has_area(points: list[Point]) -> bool:
    (x, y), (next_x, next_y) = points[:2]
    return any(abs((next_x - x) * (b - y) - (next_y - y) * (a - x)) > 1e-6 for a, b in points[2:])


def _curved(shape: MapObject, kind: str, placed: Callable[[Point], Point], scale: Point) -> Part:
    (x, y), (width, height) = extent_of(shape)
    across, down = width / 2, height / 2
    straight_x = straight_y = 0.0
    if shape.shape == "capsule":
        across = down = min(across, down)
        straight_x, straight_y = width / 2 - across, height / 2 - down
    # How far the two radii reach once the shape is turned and stretched.
    (ax, ay), (bx, by) = turned((across, 0), shape.angle), turned((0, down), shape.angle)
    first, second = complex(ax * scale[0], ay * scale[1]), complex(bx * scale[0], by * scale[1])
    square = abs((first * second.conjugate()).real) <= _ROUND_ENOUGH * abs(first * second)
    if square and isclose(abs(first), abs(second), rel_tol=_ROUND_ENOUGH):
        ends = placed((x - straight_x, y - straight_y)), placed((x + straight_x, y + straight_y))
        return Part(kind, tuple(dict.fromkeys(ends)), round((abs(first) + abs(second)) / 2, 4))
    points = []
    for step in range(_SIDES_OF_AN_OVAL):
        angle = 2 * pi * (step + 0.5) / _SIDES_OF_AN_OVAL
        c, s = cos(angle), sin(angle)
        end_x, end_y = straight_x if c > 0 else -straight_x, straight_y if s > 0 else -straight_y
        points.append(placed((x + end_x + across * c, y + end_y + down * s)))
    return Part(kind, tuple(dict.fromkeys(points)))
