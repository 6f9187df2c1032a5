"""The shape of a tent: its floor, its openings, and who is inside."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import dist
from typing import NamedTuple

from msgspec import Struct

from game.board.bases import Base
from game.board.lines import Polyline, cut, length
from game.board.measure import crosses, distance, nearest, overlapping
from game.board.obstacles import Effect, Effects
from game.board.shapes import Footprint, footprints
from game.engine.records import Point
from game.engine.terrain import Part, Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hooks import GROUND
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.facts import ATTACKER

CAPACITY = 6
OPENING = 1.05
"""The clear width of a door or a hole: enough for any one base short of a large one."""
_ON_THE_OUTLINE = 1e-4
"""One tangled in a hole is inside, though rounding may put his centre this far beyond the floor."""

CAMP_GROUND: Effects = {
    **GROUND,
    "canvas": Effect(stops_bases=True, stops_sight=True, cover=True),
    "wreck": Effect(cost=2),
}


class Opening(NamedTuple):
    at: Point
    outward: Point
    """The unit vector that points out of the tent."""

    def depth(self, point: Point) -> float:
        """How far outside the line of the opening a point is; negative if behind it."""
        return (point[0] - self.at[0]) * self.outward[0] + (point[1] - self.at[1]) * self.outward[1]

    def spot(self, out: float, along: float = 0.0) -> Point:
        """The point so far outside it, and so far to the right of one who looks out."""
        (x, y), (dx, dy) = self.at, self.outward
        return x + dx * out - dy * along, y + dy * out + dx * along


def tents(battle: Battle) -> list[Terrain]:
    """Those that still stand."""
    return [it for it in battle.terrain.values() if it.kind == "tent" and it.look != "collapsed"]


class Pitch(Struct, frozen=True):
    """A standing tent, with its `floor` and its `openings`."""

    tent: Terrain
    floor: Footprint
    openings: tuple[Opening, ...]
    span: float
    """Nothing of it lies further than this from `tent.at`."""


def pitches(battle: Battle, near: Point, inches: float = 0.0) -> list[Pitch]:
    """At least those that come within so many inches of a point."""
    found = []
    for pitch in battle.recall("pitches", _pitches, battle):
        if dist(near, pitch.tent.at) <= pitch.span + inches:
            found.append(pitch)
    return found


def _pitches(battle: Battle) -> list[Pitch]:
    return [Pitch(it, *_shape(it.id, it.parts, it.at, it.angle)) for it in tents(battle)]


def is_closed(tent: Terrain) -> bool:
    return tent.kind == "tent" and not tent.look


def floor(tent: Terrain) -> Footprint:
    return _shape(tent.id, tent.parts, tent.at, tent.angle)[0]


def openings(tent: Terrain) -> tuple[Opening, ...]:
    """The door, then any holes."""
    return _shape(tent.id, tent.parts, tent.at, tent.angle)[1]


@lru_cache(maxsize=256)
def _shape(
    key: str, parts: tuple[Part, ...], at: Point, angle: float
) -> tuple[Footprint, tuple[Opening, ...], float]:
    tent = Terrain(key, "tent", key, at, angle, parts)
    ground = footprints(tent, "floor", "wreck")[0]
    gaps = *footprints(tent, "door"), *footprints(tent, "hole")
    furthest = max([dist(at, point) + it.radius for it in (ground, *gaps) for point in it.points])
    ways_in = tuple([_opening(ground, it.points[0]) for it in gaps])
    return ground, ways_in, furthest + _ON_THE_OUTLINE


@lru_cache(maxsize=256)
def _opening(ground: Footprint, at: Point) -> Opening:
    middle = _middle(ground)
    (x, y), inside = at, 0.02
    apart = dist(at, middle) or 1
    just_inside = x + (middle[0] - x) * inside / apart, y + (middle[1] - y) * inside / apart
    return Opening(at, nearest(just_inside, ground).gradient)


@lru_cache(maxsize=32)
def _middle(ground: Footprint) -> Point:
    centroid = ground.core.centroid
    return centroid.x, centroid.y


def covers(ground: Footprint, point: Point) -> bool:
    """Whether a point is on a tent's floor, its outline included."""
    return distance(point, ground) < _ON_THE_OUTLINE


def crossings(ground: Footprint, path: Polyline) -> Iterator[float]:
    """How far along a path it comes to a floor's outline, each time and from either side.
    Setting out from the outline is not a crossing."""
    last = travelled = 0.0
    for start, end in pairwise(path):
        if not (leg := dist(start, end)):
            continue
        shares = [it.met(start, end) or 0.0 for it in ground.shapes]
        shares += [1 - (it.met(end, start) or 0.0) for it in ground.shapes]
        for inches in sorted({travelled + leg * share for share in (*shares, 1.0)}):
            if _is_outline(ground, cut(path, inches)[-1]):
                if not _is_outline(ground, cut(path, (last + inches) / 2)[-1]):
                    yield inches
                last = inches
        travelled += leg


def _is_outline(ground: Footprint, point: Point) -> bool:
    """A floor that is not convex has several shapes, and their seams do not count."""
    reached = [inches for it in ground.shapes if (inches := it.distance(point)) < _ON_THE_OUTLINE]
    return len(reached) == 1 and reached[0] > -_ON_THE_OUTLINE


def tent_at(battle: Battle, point: Point | None) -> Terrain | None:
    """The standing tent that a point is inside."""
    if point is not None:
        for pitch in pitches(battle, point):
            if covers(pitch.floor, point):
                return pitch.tent
    return None


def entered(battle: Battle, path: Polyline) -> Iterator[Terrain]:
    """The tents that a path leads into from outside, whether or not it ends there."""
    for pitch in pitches(battle, path[0], length(path)):
        for shape, (start, end) in product(pitch.floor.shapes, pairwise(path)):
            if shape.met(start, end, _ON_THE_OUTLINE) is not None:
                if not covers(pitch.floor, path[0]):
                    yield pitch.tent
                break


def has_room(battle: Battle, tent: Terrain, newcomer: Warrior) -> bool:
    return fits_the_door(newcomer) and not is_full(battle, tent, newcomer)


def clear_of_tents(battle: Battle, base: Base) -> bool:
    """Whether it is wholly outside them, where nobody unseen can be standing."""
    return not any(overlapping(base, it.floor) for it in pitches(battle, base.centre, base.radius))


def occupants(battle: Battle, tent: Terrain) -> list[Warrior]:
    """Everyone whose centre is inside, secret or not."""
    ground, _, span = _shape(tent.id, tent.parts, tent.at, tent.angle)
    near = [it for it in battle.warriors() if dist(it.centre, tent.at) <= span]
    return [it for it in near if covers(ground, it.centre)]


def is_full(battle: Battle, tent: Terrain, newcomer: Warrior) -> bool:
    """Whether it has no room for him, so far as his side knows."""
    known = (it for it in occupants(battle, tent) if newcomer.seat != ATTACKER or not it.secret)
    return sum(it.id != newcomer.id for it in known) >= CAPACITY


def wholly_inside(tent: Terrain, base: Base) -> bool:
    return distance(base.centre, floor(tent)) <= -base.radius


def fits_the_door(base: Base) -> bool:
    return 2 * base.radius <= OPENING


def canvas_between(battle: Battle, one: Point, other: Point) -> bool:
    """Whether a tent wall crosses the line between two points."""
    near = pitches(battle, one, dist(one, other) + OPENING) if one != other else ()
    return any(crosses(one, other, part) for it in near for part in footprints(it.tent, "canvas"))
