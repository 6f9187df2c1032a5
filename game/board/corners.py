"""The turning points of shortest paths: the corners of obstacles grown by a base's radius."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, ceil, cos, dist, pi, sin, tau

import shapely
from msgspec import Struct

from game.board.lines import Polyline
from game.board.measure import CONTACT, SLACK, distance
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


def bulge(away: float) -> float:
    """How far the corners round a base stand out from the circle at which the mover touches it."""
    return (away + _BERTH) / cos(_TURN / 2) - away


def through_a_gap(centre: Point, away: float, toward: Point) -> list[Corner]:
    """Two more corners round a base, for a gap that its usual ones would bulge across. The line
    between them runs square to whatever is on the gap's other side."""
    facing = atan2(toward[1] - centre[1], toward[0] - centre[0])
    return _arc(centre, away + _BERTH, facing - _TURN, 2 * _TURN, _TURN, False)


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
    found: list[Corner] = []
    joints: dict[tuple[Point, float], list[Footprint]] = defaultdict(list)
    for part in parts:
        if len(part.points) == 2 and part.convex == (part.points,):
            for end in part.points:
                joints[end, part.radius].append(part)
        else:
            round_it = _of_rings(_rings(part), radius + _MARGIN + part.radius, _TURN, False)
            found += _not_buried(round_it, radius, [it for it in parts if it is not part])
    for (joint, _), arms in joints.items():
        others = [it for it in parts if it not in arms]
        found += _not_buried(_of_joint(joint, tuple(arms), radius), radius, others)
    return tuple(found)


@lru_cache(maxsize=2048)
def _of_joint(joint: Point, arms: tuple[Footprint, ...], radius: float) -> Sequence[Corner]:
    """Round the outside of a bend, or round each line's end where more or fewer than two meet."""
    away = radius + _MARGIN + arms[0].radius
    ends = [arm.points[arm.points[0] == joint] for arm in arms]
    onward = reversed(ends) if len(ends) == 2 else ends
    found = []
    for before, after in zip(ends, onward, strict=True):
        found += _of_bend(before, joint, after, away, _TURN, False)
    return _not_buried(found, radius, arms) if len(arms) > 2 else found


def _not_buried(
    found: Sequence[Corner], radius: float, parts: Sequence[Footprint]
) -> Sequence[Corner]:
    if not (found and parts):
        return found
    x, y = middle = found[0].at
    out = radius + max([dist(middle, it.at) for it in found])
    for part in parts:
        left, top, right, bottom = part.bounds
        if left - out < x < right + out and top - out < y < bottom + out:
            found = [it for it in found if distance(it.at, part) - radius >= -SLACK]
    return found


def _of_rings(rings: list[Polyline], away: float, most: float, slow: bool) -> tuple[Corner, ...]:
    found: list[Corner] = []
    for ring in rings:
        if len(ring) == 1:
            found += _arc(ring[0], away, 0.0, tau, most / 2 if slow else most, slow)
            continue
        for n, point in enumerate(ring):
            found += _of_bend(ring[n - 1], point, ring[(n + 1) % len(ring)], away, most, slow)
    return tuple(found)


def _of_bend(
    before: Point, at: Point, after: Point, away: float, most: float, slow: bool
) -> list[Corner]:
    """None, unless the line turns the way of rising angle."""
    heading = atan2(at[1] - before[1], at[0] - before[0])
    turn = (atan2(after[1] - at[1], after[0] - at[0]) - heading) % tau
    return _arc(at, away, heading - pi / 2, turn, most, slow) if 1e-6 < turn < pi + 1e-6 else []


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
