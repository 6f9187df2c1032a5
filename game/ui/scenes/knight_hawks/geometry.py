"""Hexes in board units. A hex is one unit wide, and seven rows make six units."""

import math
from collections.abc import Iterable
from itertools import groupby

from shapely import Polygon, coverage_union_all

from game.board.hexes import Facing, Hex
from game.engine.records import Point
from game.engine.terrain import Layout
from game.ui.board.pen import Lines, rings_of

ROW = 6 / 7
# In half widths and sevenths, as in `_strip`, so that neighbours share their corners exactly.
_CORNERS = ((0, -4), (1, -2), (1, 2), (0, 4), (-1, 2), (-1, -2))


def centre(at: Hex) -> Point:
    return at[0] + (1 + at[1] % 2) / 2, at[1] * ROW + 4 / 7


def hex_at(point: Point) -> Hex:
    col, row = math.floor(point[0]), math.floor(point[1] / ROW)
    near = ((c, r) for r in (row - 1, row) for c in (col - 1, col))
    return min(near, key=lambda it: math.dist(centre(it), point))


def map_size(layout: Layout) -> Point:
    return layout.width + 0.5, layout.height * ROW + 2 / 7


def hexagon(middle: Point, width: float = 1) -> list[Point]:
    return [(middle[0] + x * width / 2, middle[1] + y * width / 7) for x, y in _CORNERS]


def outline(hexes: Iterable[Hex]) -> Lines:
    """The edges of the region that these hexes cover."""
    # A fast ship lights thousands of hexes, so each unbroken run of a row is joined first.
    ordered = enumerate(sorted(set(hexes), key=lambda it: it[::-1]))
    runs = groupby(ordered, key=lambda it: (it[1][1], it[1][0] - it[0]))
    rings = rings_of(coverage_union_all([_strip([at for _, at in run]) for _, run in runs]))
    return tuple(tuple((x / 2, y / 7) for x, y in ring) for ring in rings)


def _strip(run: list[Hex]) -> Polygon:
    (first, row), last = run[0], run[-1][0]
    left, middle = 2 * first + row % 2, 6 * row + 4
    edge = [(left + n, 2 + 2 * (n % 2)) for n in range(2 * (last - first) + 3)]
    return Polygon([(x, middle - y) for x, y in edge] + [(x, middle + y) for x, y in edge[::-1]])


def heading(facing: Facing) -> float:
    """Degrees anticlockwise from east."""
    return 60.0 * facing


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(start[1] - end[1], end[0] - start[0]))


def toward(start: Point, degrees: float, length: float) -> Point:
    angle = math.radians(degrees)
    return start[0] + length * math.cos(angle), start[1] - length * math.sin(angle)
