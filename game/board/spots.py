"""Places where a base can stand."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress, repeat
from math import atan2, ceil, cos, dist, inf, sin, tau

import shapely

from game.board.bases import ROUND, Base, Disc
from game.board.lines import step, where_circles_meet
from game.board.measure import CONTACT, Thing, distance, nearest, parts_of
from game.board.shapes import Footprint
from game.board.table import Table
from game.engine.records import Point
from game.engine.terrain import Terrain

SNUG = CONTACT / 2
"""The gap left on moving into contact: clear of overlap, and touching even after rounding."""
_SPACING = 0.2
_JUST_CLEAR = 1.2 * CONTACT


def nearest_free(
    table: Table,
    base: Base,
    point: Point,
    limit: float = 6.0,
    ignore: Collection[str] = (),
    allowed: Callable[[Point], bool] | None = None,
) -> Point | None:
    """The place nearest a point, and within `limit` of it, where a base fits and is `allowed`."""
    for spot in _outward(table, base, point, limit, ignore):
        fits = table.fits(Disc(spot, base.radius, base.id), ignore)
        if fits and (allowed is None or allowed(spot)):
            return spot
    return None


def _outward(
    table: Table, base: Base, point: Point, limit: float, ignore: Collection[str]
) -> Iterator[Point]:
    """The point, then rings round it, with the exact way out of any overlap in its turn."""
    yield point
    radius = base.radius
    inside = table.kept_on(point, radius)
    overlapped = table.overlaps(Disc(inside, radius, base.id), ignore)
    exact = [inside, *(spot_facing(inside, o.thing, radius + 2 * CONTACT) for o in overlapped)]
    exact.sort(key=lambda spot: dist(spot, point), reverse=True)
    inches = 0.0
    while inches < limit:
        inches = min(inches + max(_SPACING, inches / 8), limit)
        while exact and dist(exact[-1], point) <= inches:
            yield exact.pop()
        yield from circle_of(point, inches, 0.0, max(_SPACING, inches / 8))


def spots_around(table: Table, base: Base, target: Thing, inches: float = 0.0) -> list[Point]:
    """Where a base fits touching a target, or so many inches from it; nearest the base first."""
    away = base.radius + stand_off(inches)
    spots = rim(target, away, base.centre)
    free = list(compress(spots, table.which_fit(base, spots)))
    if len(free) < len(spots):
        free += pockets(table, base, target, away, free)
    return sorted(free, key=lambda spot: dist(spot, base.centre))


def spots_by_both(base: Base, one: Base, other: Base, inches: float = 0.0) -> list[Point]:
    """Where a base would touch two others at once, or be so many inches from each; fit or not."""
    a, b = (base.radius + it.radius + stand_off(inches) for it in (one, other))
    return where_circles_meet(one.centre, a, other.centre, b)


def pockets(
    table: Table,
    base: Base,
    target: Thing,
    away: float,
    found: Sequence[Point],
    ignore: Collection[str] = (),
) -> list[Point]:
    """Places on a round target's `rim` that are so tight that they fall between its spots, and
    not beside one of those `found`. Each is next to another base, touching it only if it must."""
    if not isinstance(target, ROUND):
        return []
    centre, radius, tight = target.centre, target.radius + away, []
    for key in table.crowd.around(centre, radius + base.radius, base.id):
        other = table.bases[key]
        meet = partial(where_circles_meet, centre, radius, other.centre)
        apart = other.radius + base.radius
        for clear, against in zip(meet(apart + _JUST_CLEAR), meet(apart), strict=False):
            if min(map(dist, repeat(against), found), default=inf) > _rim_spacing(radius):
                spots = (Disc(it, base.radius, base.id) for it in (clear, against))
                tight += [it.centre for it in spots if table.fits(it, ignore)][:1]
    return tight


def stand_off(inches: float) -> float:
    """The gap to aim for, so as to be safely within so many inches."""
    return max(inches - SNUG, SNUG)


def spot_facing(point: Point, target: Thing, away: float) -> Point:
    """The place so far outside a target that is nearest to a point."""
    if isinstance(target, ROUND) and point != target.centre:
        return step(target.centre, point, target.radius + away)
    found = nearest(point, target)
    (x, y), more = found.gradient, away - found.distance
    return point[0] + x * more, point[1] + y * more


def rim(target: Thing, away: float, facing: Point) -> list[Point]:
    """Places all round a target, so far from its edge, starting with the nearest to `facing`."""
    if isinstance(target, Terrain | Footprint):
        return [spot_facing(facing, target, away), *_rim(parts_of(target), away)]
    x, y = target.centre
    start, radius = atan2(facing[1] - y, facing[0] - x), target.radius + away
    return circle_of(target.centre, radius, start, _rim_spacing(radius))


def _rim_spacing(radius: float) -> float:
    return max(_SPACING, radius / 6)


@lru_cache(maxsize=256)
def _rim(parts: tuple[Footprint, ...], away: float) -> tuple[Point, ...]:
    grown = shapely.union_all([part.core.buffer(part.radius + away, 16) for part in parts])
    spots = []
    for ring in shapely.get_parts(grown.boundary):
        count = ceil(ring.length / (1.5 * _SPACING))
        points = shapely.line_interpolate_point(
            ring, [n / count for n in range(count)], normalized=True
        )
        for x, y in shapely.get_coordinates(points).tolist():
            # The buffer's arcs are chords, so each spot is set at its true distance afterwards.
            part = min(parts, key=lambda part: distance((x, y), part))
            spots.append(spot_facing((x, y), part, away))
    return tuple(spots)


def circle_of(centre: Point, radius: float, start: float, spacing: float) -> list[Point]:
    """Points round a centre, at most `spacing` apart, from the angle `start`."""
    count = max(ceil(tau * radius / spacing), 6)
    (x, y), angles = centre, [start + tau * n / count for n in range(count)]
    return [(x + cos(angle) * radius, y + sin(angle) * radius) for angle in angles]
