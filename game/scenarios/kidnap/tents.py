"""The shape of a tent: its floor, its canvas and its openings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, hypot, tau
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from game.board.bases import Base
from game.board.lines import polar, turned
from game.board.measure import contains, crosses, distance, nearest
from game.board.obstacles import Effect, Effects
from game.board.shapes import Footprint, footprints
from game.engine.errors import BadInput
from game.engine.records import Point
from game.engine.terrain import Part, Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hooks import GROUND
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.facts import ATTACKER

CAPACITY = 6
OPENING = 1.05
"""The clear width of a door or a hole: enough for any one base short of a large one."""
THICKNESS = 0.02
_SIDES_OF_ROUND = 14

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


class Pitch(NamedTuple):
    """A standing tent, with its `floor` and its `openings`."""

    tent: Terrain
    floor: Footprint
    openings: tuple[Opening, ...]


def pitches(battle: Battle) -> list[Pitch]:
    """For the rules that go round the whole camp at every move."""
    return battle.recall(
        "pitches", lambda: [Pitch(it, floor(it), openings(it)) for it in tents(battle)]
    )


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
) -> tuple[Footprint, tuple[Opening, ...]]:
    tent = Terrain(key, "tent", key, at, angle, parts)
    ground = footprints(tent, "floor", "wreck")[0]
    gaps = *footprints(tent, "door"), *footprints(tent, "hole")
    return ground, tuple(_opening(ground, it.points[0]) for it in gaps)


@lru_cache(maxsize=256)
def _opening(ground: Footprint, at: Point) -> Opening:
    middle = ground.core.centroid.coords[0]
    (x, y), inside = at, 0.02
    apart = dist(at, middle) or 1
    just_inside = x + (middle[0] - x) * inside / apart, y + (middle[1] - y) * inside / apart
    return Opening(at, nearest(just_inside, ground).gradient)


def tent_at(battle: Battle, point: Point | None) -> Terrain | None:
    """The standing tent that a point is inside."""
    if point is not None:
        for part in battle.land.parts_at(point):
            if part.kind == "floor":
                return battle.terrain[part.id]
    return None


def occupants(battle: Battle, tent: Terrain) -> list[Warrior]:
    """Everyone whose centre is inside, secret or not."""
    ground = floor(tent)
    return [it for it in battle.warriors() if contains(ground, it.centre)]


def is_full(battle: Battle, tent: Terrain, newcomer: Warrior) -> bool:
    """Whether it has no room for him, so far as his side knows."""
    known = (it for it in occupants(battle, tent) if newcomer.seat != ATTACKER or not it.secret)
    return sum(it.id != newcomer.id for it in known) >= CAPACITY


def wholly_inside(tent: Terrain, base: Base) -> bool:
    return distance(base.centre, floor(tent)) <= -base.radius


def fits_the_door(base: Base) -> bool:
    return 2 * base.radius <= OPENING


def pitched(tent: Terrain) -> Terrain:
    """A tent with its canvas built round its floor, leaving a gap at the door and at each hole."""
    kept = tuple(it for it in tent.parts if it.kind != "canvas")
    kinds = [it.kind for it in kept]
    if kinds.count("floor") + kinds.count("wreck") != 1 or kinds.count("door") != 1:
        raise BadInput(f"map: the {tent.name} needs one shape of class 'floor' and one 'door'")
    was, now = ("floor", "wreck") if tent.look == "collapsed" else ("wreck", "floor")
    kept = tuple(replace(it, kind=now) if it.kind == was else it for it in kept)
    return replace(tent, parts=kept if now == "wreck" else kept + _canvas(kept, tent.name))


@lru_cache(maxsize=128)
def _canvas(parts: tuple[Part, ...], name: str) -> tuple[Part, ...]:
    wall = outline(next(it for it in parts if it.kind == "floor"))
    gaps = shapely.points([it.points[0] for it in parts if it.kind in ("door", "hole")])
    if wall.is_empty or shapely.distance(wall, gaps).max() > OPENING / 4:
        raise BadInput(f"map: the door of the {name} must lie on the outline of its floor")
    cut_away = shapely.union_all(shapely.buffer(gaps, OPENING / 2 + THICKNESS, quad_segs=16))
    return tuple(
        Part("canvas", ends, THICKNESS)
        for line in shapely.get_parts(shapely.line_merge(wall - cut_away))
        for ends in pairwise(map(_rounded, shapely.get_coordinates(line).tolist()))
    )


@lru_cache(maxsize=32)
def outline(ground: Part) -> shapely.LineString:
    """The line of the canvas wall, about the tent's own centre."""
    points = list(ground.points)
    if len(points) == 1:
        turns = (n / _SIDES_OF_ROUND for n in range(_SIDES_OF_ROUND))
        points = [polar(points[0], tau * (turn + 0.25), ground.radius) for turn in turns]
    return shapely.LineString([*points, points[0]] if len(points) > 2 else [])


@lru_cache(maxsize=32)
def _sides(ground: Part) -> list[shapely.LineString]:
    return [shapely.LineString(it) for it in pairwise(outline(ground).coords)]


def with_hole(tent: Terrain, near: Point) -> Terrain:
    """The tent with a hole cut as near a point as leaves room for a base, away from corners."""
    local = turned((near[0] - tent.at[0], near[1] - tent.at[1]), -tent.angle)
    ground = next(it for it in tent.parts if it.kind == "floor")
    sides, mark = _sides(ground), shapely.Point(local)
    side = sides[shapely.distance(mark, sides).argmin()]
    along = side.project(mark)
    if side.length > OPENING and not ground.radius:
        along = min(max(along, OPENING / 2), side.length - OPENING / 2)
    hole = Part("hole", (_rounded(side.interpolate(along).coords[0]),))
    return tent if hole in tent.parts else pitched(replace(tent, parts=(*tent.parts, hole)))


def _rounded(point: Sequence[float]) -> Point:
    return round(point[0], 4), round(point[1], 4)


def canvas_between(battle: Battle, one: Point, other: Point) -> bool:
    """Whether a tent wall crosses the line between two points."""
    for tent in tents(battle):
        left, top, right, bottom = floor(tent).bounds
        reach = hypot(right - left, bottom - top) + dist(one, other)
        near = one != other and dist(tent.at, one) <= reach
        if near and any(crosses(one, other, part) for part in footprints(tent, "canvas")):
            return True
    return False
