"""Questions asked while players lay out terrain."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.measure import EPSILON, gap, parts_of
from game.board.shapes import Footprint
from game.board.table import Table
from game.engine.records import Point, TerrainId
from game.engine.terrain import Layout, Terrain


def bounds(terrain: Terrain) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of its parts."""
    left, top, right, bottom = zip(*(part.bounds for part in parts_of(terrain)), strict=True)
    return min(left), min(top), max(right), max(bottom)


def edge_gap(layout: Layout, terrain: Terrain) -> float:
    """Inches from a piece of terrain to the nearest table edge; negative if it hangs over."""
    left, top, right, bottom = bounds(terrain)
    return min(left, top, layout.width - right, layout.height - bottom)


def crowded_by(terrain: Terrain, others: Iterable[Terrain], inches: float) -> TerrainId | None:
    """The first of the others that it overlaps or is less than so many inches from."""
    left, top, right, bottom = bounds(terrain)
    for other in others:
        if other.id == terrain.id:
            continue
        a, b, c, d = bounds(other)
        if max(a - right, b - bottom, left - c, top - d) > inches:
            continue
        if gap(terrain, other) < max(inches - EPSILON, EPSILON):
            return other.id
    return None


def open_ground(table: Table, radius: float) -> list[shapely.Polygon]:
    """The separate regions that terrain leaves to the centre of a base, largest first."""
    key = "open ground", radius, table.width, table.height
    return table.scenery.keep(key, _open_ground, table, radius)


def _open_ground(table: Table, radius: float) -> list[shapely.Polygon]:
    solid = [part.thing for part in table.scenery.parts if part.effect.stops_bases]
    walls = shapely.union_all([grown(part, radius) for part in solid])
    floor = shapely.box(radius, radius, table.width - radius, table.height - radius)
    regions = [region for region in shapely.get_parts(floor - walls) if region.area]
    shapely.prepare(regions)
    return sorted(regions, key=lambda region: -region.area)


def connected(table: Table, points: Sequence[Point], radius: float) -> bool:
    """Whether a base could walk to all these points. Only terrain counts: bases move on."""
    spots = [shapely.Point(point) for point in points]
    return not spots or any(
        shapely.dwithin(region, spots, EPSILON).all() for region in open_ground(table, radius)
    )


@lru_cache(maxsize=2048)
def grown(part: Footprint, radius: float) -> BaseGeometry:
    """Where a part keeps out the centre of a base."""
    return part.core.buffer(part.radius + radius, 6)
