"""The ground that a base's centre can get to within an allowance, for the window to shade.

It is the path finder's own search, run out in every direction: a fan of swept lines from the start,
and a narrow one into the shadow behind each corner.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise
from math import asin, atan2, ceil, dist, pi, tau

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.bases import Base
from game.board.ground import afford
from game.board.lines import between, polar
from game.board.obstacles import Obstacle
from game.board.placing import grown
from game.board.search import Search
from game.board.shapes import Footprint
from game.board.table import Table
from game.engine.records import Point

_SPACING = 0.6
"""Inches between the tips of a fan's lines: less than a base, so nothing slips between two."""
_WIDEST = pi / 24
_OVERLAP = 0.12
"""Radians by which a corner's fan laps over its neighbours."""
_SPECK = 0.02


def reach(
    table: Table, base: Base, allowance: float, ignore: Collection[str] = ()
) -> shapely.MultiPolygon:
    """Everywhere that `path_to` gets to within an allowance, to about a tenth of an inch."""
    obstacles = [
        obstacle
        for obstacle in table.obstacles_near(base, allowance)
        if obstacle.id != base.id and obstacle.id not in ignore
        if obstacle.effect.stops_bases or obstacle.effect.slows
    ]
    search = Search(table, base, allowance, ignore, lambda _: 0.0)
    for obstacle in obstacles:
        search.discover(obstacle)
    search.add_way_out(base.centre)
    while (node := search.settle()) is not None:
        search.expand(node)
    fans = [fan for node in search.costs for fan in _fans(search, node, allowance)]
    solid = [_kept_out(o, base.radius) for o in obstacles if o.effect.stops_bases]
    region = shapely.union_all(fans) - shapely.union_all(solid)
    return shapely.MultiPolygon(
        [_tidy(part) for part in shapely.get_parts(region) if part.area > _SPECK]
    )


def _fans(search: Search, node: int, allowance: float) -> Iterator[BaseGeometry]:
    left = allowance - search.costs[node]
    if left < _SPECK:
        return
    origin = search.point(node)
    onward = [search.point(child) for child, parent in search.parents.items() if parent == node]
    through = [atan2(y - origin[1], x - origin[0]) for x, y in onward]
    for start, sweep in _sectors(search, node):
        count = ceil(sweep / _WIDEST)
        turns = {sweep * n / count for n in range(count + 1)}
        turns.update(turn for angle in through if (turn := (angle - start) % tau) < sweep)
        tips = _tips(search, origin, [start + turn for turn in sorted(turns)], left)
        fan = shapely.polygons(tips[:-1] if sweep == tau else [origin, *tips])
        yield fan if fan.is_valid else fan.buffer(0)


def _tips(search: Search, origin: Point, angles: list[float], left: float) -> list[Point]:
    """The ends of lines at these angles, and of more between two that get far enough to part."""
    ends = [(angle, _tip(search, origin, angle, left)) for angle in angles]
    tips = [ends[0][1]]
    for (angle, tip), (next_angle, next_tip) in pairwise(ends):
        turn = next_angle - angle
        count = ceil(turn * max(dist(origin, tip), dist(origin, next_tip)) / _SPACING)
        tips += (_tip(search, origin, angle + turn * n / count, left) for n in range(1, count))
        tips.append(next_tip)
    return tips


def _sectors(search: Search, node: int) -> list[tuple[float, float]]:
    """The directions in which a path may leave a node, each as a first angle and a sweep."""
    corner = search.nodes[node]
    (x, y), nx, ny, slow = corner.at, corner.normal_x, corner.normal_y, corner.slow
    if not (nx or ny):
        return [(0.0, tau)]
    px, py = search.point(search.parents[node])
    outward, half = atan2(ny, nx), asin(min(corner.spread, 1.0)) + _OVERLAP
    along = (y - py) * nx - (x - px) * ny
    grazed = abs((x - px) * nx + (y - py) * ny) <= abs(along)
    if slow and not grazed:
        return [(atan2(y - py, x - px) - pi / 2, pi)]
    inward = pi / 3 if slow else 0.0
    rising = outward + pi / 2 - half, 2 * half + inward
    falling = outward - pi / 2 - half - inward, 2 * half + inward
    return [rising if along > 0 else falling] if grazed else [rising, falling]


def _tip(search: Search, origin: Point, angle: float, left: float) -> Point:
    end = polar(origin, angle, left)
    if (inches := search.table.stopped_after(search.base, origin, end, search.ignore)) is not None:
        end = between(origin, end, inches / left)
    if not search.wades:
        return end
    return between(origin, end, afford(search.table.scenery, origin, end, left, search.ignore)[0])


def _kept_out(obstacle: Obstacle, radius: float) -> BaseGeometry:
    thing = obstacle.thing
    if isinstance(thing, Footprint):
        return grown(thing, radius)
    return shapely.Point(thing.centre).buffer(thing.radius + radius, 6)


def _tidy(part: shapely.Polygon) -> shapely.Polygon:
    """Fill the slivers left between fans."""
    holes = [hole for hole in part.interiors if shapely.Polygon(hole).area > hole.length * 0.06]
    return shapely.Polygon(part.exterior, holes)
