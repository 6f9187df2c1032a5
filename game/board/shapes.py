"""The parts of a piece of terrain where they lie on the table, for Pymunk and for shapely."""

from functools import cached_property, lru_cache
from math import dist

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.board.chipmunk import Convex
from game.board.lines import Polyline, turned
from game.engine.records import Point, TerrainId
from game.engine.terrain import Part, Terrain

_TINY = 1e-9
_CLEAR_TURN = 1e-4


class Footprint(Struct, frozen=True, eq=False, dict=True):
    """One `Part` in table coordinates."""

    id: TerrainId
    kind: str
    points: Polyline
    radius: float = 0.0

    @cached_property
    def core(self) -> BaseGeometry:
        """The point, line or polygon that `radius` thickens."""
        if len(self.points) < 3:
            return shapely.MultiPoint(self.points).convex_hull
        polygon = shapely.Polygon(self.points)
        if polygon.is_valid:
            return polygon
        return shapely.make_valid(polygon, method="structure")

    @cached_property
    def outline(self) -> BaseGeometry:
        return self.core.buffer(self.radius) if self.radius else self.core

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.points, strict=True)
        out = self.radius
        return min(xs) - out, min(ys) - out, max(xs) + out, max(ys) + out

    @cached_property
    def convex(self) -> tuple[Polyline, ...]:
        """The core in convex pieces, since Pymunk would silently fill in a hollow."""
        if len(self.points) == 1 or (len(self.points) == 2 and dist(*self.points) > _TINY):
            return (self.points,)
        if box := _as_box(self.points):
            return (box,)
        return tuple(piece for part in shapely.get_parts(self.core) for piece in _split(part))

    @cached_property
    def shapes(self) -> tuple[Convex, ...]:
        """They belong to no space, and are asked one by one."""
        return tuple([Convex(points, self.radius) for points in self.convex])


def footprints(terrain: Terrain, *kinds: str) -> tuple[Footprint, ...]:
    """Its parts in table coordinates: all of them, or those of the given kinds."""
    placed = _place(terrain.id, terrain.parts, terrain.at, terrain.angle)
    return tuple(part for part in placed if part.kind in kinds) if kinds else placed


def outline(terrain: Terrain, *kinds: str) -> BaseGeometry:
    """All the ground that its parts cover, or those of the given kinds."""
    return shapely.union_all([part.outline for part in footprints(terrain, *kinds)])


@lru_cache(maxsize=1024)
def _place(
    terrain: TerrainId, parts: tuple[Part, ...], at: Point, angle: float
) -> tuple[Footprint, ...]:
    return tuple([_footprint(terrain, part, at, angle) for part in parts if part.points])


@lru_cache(maxsize=2048)
def _footprint(terrain: TerrainId, part: Part, at: Point, angle: float) -> Footprint:
    """When one part of some terrain changes, the others keep all that was worked out for them."""
    return Footprint(
        terrain, part.kind, tuple(turned(p, angle, at) for p in part.points), part.radius
    )


@lru_cache(maxsize=1024)
def spines(parts: tuple[Footprint, ...]) -> dict[Footprint, Polyline]:
    """For each part, an unbroken line that lies within it and the like parts that continue it:
    the outline of a polygon, or a run of thick lines laid end to end. A circle has none."""
    runs: list[list[Footprint]] = []
    for part in (it for it in parts if len(it.points) == 2):
        last = runs[-1][-1] if runs else None
        if last and last.kind == part.kind and last.points[1] == part.points[0]:
            runs[-1].append(part)
        else:
            runs.append([part])
    found = {
        it: (*it.convex[0], it.convex[0][0])
        for it in parts
        if len(it.points) > 2 and len(it.convex) == 1
    }
    for run in runs:
        found |= dict.fromkeys(run, (run[0].points[0], *(it.points[1] for it in run)))
    return found


def _as_box(points: Polyline) -> Polyline | None:
    """What `_hull` would make of four corners that all turn the same way. Most parts are such."""
    if len(points) != 4:
        return None
    turns = []
    for n, (x, y) in enumerate(points):
        (ax, ay), (bx, by) = points[n - 2], points[n - 1]
        turns.append((bx - ax) * (y - by) - (by - ay) * (x - bx))
    if min(turns) < _CLEAR_TURN and max(turns) > -_CLEAR_TURN:
        return None
    rising = points if turns[0] > 0 else points[::-1]
    first = rising.index(min(rising, key=lambda point: point[::-1]))
    return rising[first:] + rising[:first]


def _split(part: BaseGeometry) -> list[Polyline]:
    """Triangulate a hollow polygon, then join neighbours for as long as they stay convex."""
    if _is_convex(part):
        return [_hull(part)]
    pieces: list[BaseGeometry] = []
    for piece in shapely.get_parts(shapely.constrained_delaunay_triangles(part)):
        for other in pieces.copy():
            hull = shapely.GeometryCollection([piece, other]).convex_hull
            if hull.area - piece.area - other.area < _TINY:
                pieces.remove(other)
                piece = hull
        pieces.append(piece)
    return [_hull(piece) for piece in pieces]


def _is_convex(part: BaseGeometry) -> bool:
    return part.convex_hull.area - part.area < _TINY


def _hull(part: BaseGeometry) -> Polyline:
    """Its corners in order of rising angle, none repeated."""
    ring = shapely.get_coordinates(shapely.orient_polygons(part.convex_hull)).tolist()
    corners: list[Point] = []
    for x, y in ring:
        if all(dist((x, y), corner) > _TINY for corner in corners):
            corners.append((x, y))
    return tuple(corners)
