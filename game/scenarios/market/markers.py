"""The vessel and component markers, which sit on the outline of a scenery element."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, isfinite

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.shapes import outline
from game.engine.actions import Action
from game.engine.records import Point, TerrainId
from game.engine.terrain import Part, Terrain
from game.rules.alkemy.scenery import MARKER_RADIUS

SNAP = 0.75
"""How near an outline a point must be given, to be moved onto it."""
_SPACING = 0.5
_PICTURE = (1.25, 1.25)


class PlaceMarker(Action, frozen=True, tag="market.place-marker"):
    at: Point


def marker(key: TerrainId, kind: str, name: str, art: str, at: Point) -> Terrain:
    parts = (Part(kind, ((0.0, 0.0),), MARKER_RADIUS),)
    return Terrain(key, kind, name, at, parts=parts, art=art, size=_PICTURE)


def outlines(elements: Iterable[Terrain]) -> BaseGeometry:
    return _outlines(tuple((it.parts, it.at, it.angle) for it in elements))


@lru_cache(maxsize=16)
def _outlines(shapes: tuple[tuple[tuple[Part, ...], Point, float], ...]) -> BaseGeometry:
    bare = (Terrain("", "", "", at, angle, parts) for parts, at, angle in shapes)
    return shapely.union_all([outline(it).boundary for it in bare])


def snapped(lines: BaseGeometry, point: Point, most: float = SNAP) -> Point | None:
    """The nearest point of the outlines, if the given one is near enough to mean it."""
    if not isfinite(point[0] + point[1]) or lines.distance(shapely.Point(point)) > most:
        return None
    x, y = shapely.shortest_line(lines, shapely.Point(point)).coords[0]
    return round(x, 4), round(y, 4)


@lru_cache(maxsize=16)
def spots_along(lines: BaseGeometry) -> tuple[Point, ...]:
    """Points all along the outlines, from left to right."""
    spots: list[Point] = []
    for line in shapely.get_parts(lines):
        count = ceil(line.length / _SPACING)
        points = shapely.line_interpolate_point(
            line, [n / count for n in range(count)], normalized=True
        )
        spots += ((round(x, 4), round(y, 4)) for x, y in shapely.get_coordinates(points).tolist())
    return tuple(sorted(spots))
