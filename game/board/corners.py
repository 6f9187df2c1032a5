"""The turning points of shortest paths: the corners of obstacles grown by a base's radius."""

from collections import defaultdict
from functools import lru_cache
from math import atan2, ceil, cos, pi, sin, tau

import shapely
from msgspec import Struct

from game.board.bases import Disc
from game.board.lines import Polyline
from game.board.measure import CONTACT, overlapping
from game.board.obstacles import Obstacle
from game.board.shapes import Footprint
from game.engine.records import Point

SHORT = 1.5
"""In radii of the moving base. A line this short need not graze its corners: so close up, the
polygon that they make says little about the true curve."""
_TURN = pi / 4
"""The most that a path turns at one corner."""
_MARGIN = 0.001
_BERTH = 1.5 * CONTACT
"""Paths round a base keep out of contact with it."""
_SKIRT = 0.02
"""How far paths keep outside slow ground."""
_LEEWAY = 0.03


class Corner(Struct, frozen=True, gc=False):
    """A shortest path only grazes a corner: it runs nearly square to the outward normal."""

    at: Point
    normal_x: float = 0.0
    normal_y: float = 0.0
    spread: float = 1.0
    """The sine of the most that a grazing line may be off square."""
    slow: bool = False
    """It belongs to slow ground, which a path may also turn into."""


def corners(obstacle: Obstacle, radius: float) -> tuple[Corner, ...]:
    """Where a base of this radius may turn to get round an obstacle, with its `joined` parts."""
    thing = obstacle.thing
    if not isinstance(thing, Footprint):
        return _round(thing.centre, thing.radius + radius + _BERTH)
    if obstacle.effect.stops_bases:
        return _of_solid(obstacle.joined, radius)
    return _of_slow(thing)


@lru_cache(maxsize=512)
def _round(centre: tuple[float, float], away: float) -> tuple[Corner, ...]:
    return tuple(_arc(centre, away, 0.0, tau, _TURN, False))


@lru_cache(maxsize=512)
def _of_slow(part: Footprint) -> tuple[Corner, ...]:
    # A sharp corner of slow ground is hardly grown at all, so one turning point does for it.
    most = _TURN if part.radius else 2.5 * _TURN
    return _of_rings(_rings(part), _SKIRT + part.radius, most, True)


@lru_cache(maxsize=2048)
def _of_solid(parts: tuple[Footprint, ...], radius: float) -> tuple[Corner, ...]:
    """Lines that meet end to end are one bent line, and a corner inside a neighbour is left out."""
    rings: dict[float, list[Polyline]] = defaultdict(list)
    lines: dict[float, list[Polyline]] = defaultdict(list)
    for part in parts:
        if len(part.points) == 2 and part.convex == (part.points,):
            lines[part.radius].append(part.points)
        else:
            rings[part.radius] += _rings(part)
    for thickness, straight in lines.items():
        for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(straight))):
            there = tuple(map(tuple, shapely.get_coordinates(line).tolist()))
            rings[thickness].append(there + there[-2:0:-1])
    return tuple(
        corner
        for thickness, outlines in rings.items()
        for corner in _of_rings(outlines, radius + _MARGIN + thickness, _TURN, False)
        if len(parts) == 1 or not _is_buried(corner, radius, parts)
    )


def _is_buried(corner: Corner, radius: float, parts: tuple[Footprint, ...]) -> bool:
    x, y = corner.at
    for part in parts:
        left, top, right, bottom = part.bounds
        near = left - radius < x < right + radius and top - radius < y < bottom + radius
        if near and overlapping(Disc((x, y), radius), part):
            return True
    return False


def _of_rings(rings: list[Polyline], away: float, most: float, slow: bool) -> tuple[Corner, ...]:
    found: list[Corner] = []
    for ring in rings:
        if len(ring) == 1:
            found += _arc(ring[0], away, 0.0, tau, most / 2 if slow else most, slow)
            continue
        for n, (x, y) in enumerate(ring):
            (ax, ay), (bx, by) = ring[n - 1], ring[(n + 1) % len(ring)]
            heading = atan2(y - ay, x - ax)
            turn = (atan2(by - y, bx - x) - heading) % tau
            if 1e-6 < turn < pi + 1e-6:
                found += _arc((x, y), away, heading - pi / 2, turn, most, slow)
    return tuple(found)


def _rings(part: Footprint) -> list[Polyline]:
    """Its outlines, each running so that the part is on the side of rising angle."""
    if len(part.convex) == 1 or not part.core.area:
        return list(part.convex)
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(part.core)))
    return [tuple(shapely.remove_repeated_points(ring).coords)[:-1] for ring in rings]


def _arc(
    centre: tuple[float, float], away: float, start: float, turn: float, most: float, slow: bool
) -> list[Corner]:
    """The corners of a polygon drawn round an arc, so that its sides clear the arc."""
    (x, y), (normals, cosine, spread) = centre, _polygon(start, turn, most)
    out = away / cosine
    return [Corner((x + nx * out, y + ny * out), nx, ny, spread, slow) for nx, ny in normals]


@lru_cache(maxsize=512)
def _polygon(start: float, turn: float, most: float) -> tuple[list[Point], float, float]:
    """The normals at its corners, the cosine of half the turn at each, and their spread."""
    count = max(ceil(turn / most - 1e-6), 1)
    half = turn / count / 2
    angles = (start + (2 * n + 1) * half for n in range(count))
    return [(cos(angle), sin(angle)) for angle in angles], cos(half), sin(half) + _LEEWAY
