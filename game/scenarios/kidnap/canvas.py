"""Building a tent's canvas round its floor, and cutting holes in it."""

from functools import lru_cache
from itertools import pairwise
from math import cos, dist, tau
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from game.board.lines import between, foot, polar, step, turned
from game.engine.errors import BadInput
from game.engine.records import Point
from game.engine.terrain import Part, Terrain
from game.scenarios.kidnap.tents import OPENING

THICKNESS = 0.02
_SIDES_OF_ROUND = 14
_GAP_FACES = [polar((0, 0), tau * (n + 0.5) / 64, 1) for n in range(64)]
"""An opening takes a nearly round polygon out of the canvas. These are its outward normals."""
_TO_GAP_FACE = (OPENING / 2 + THICKNESS) * cos(tau / 128)
_Side: TypeAlias = tuple[Point, Point]


def pitched(tent: Terrain) -> Terrain:
    """A tent with its canvas built round its floor, leaving a gap at the door and at each hole."""
    kept = tuple(it for it in tent.parts if it.kind != "canvas")
    kinds = [it.kind for it in kept]
    if kinds.count("floor") + kinds.count("wreck") != 1 or kinds.count("door") != 1:
        raise BadInput(f"map: the {tent.name} needs one shape of class 'floor' and one 'door'")
    was, now = ("floor", "wreck") if tent.look == "collapsed" else ("wreck", "floor")
    kept = tuple(replace(it, kind=now) if it.kind == was else it for it in kept)
    return replace(tent, parts=kept if now == "wreck" else kept + _canvas(kept, tent.name))


def _canvas(parts: tuple[Part, ...], name: str) -> tuple[Part, ...]:
    """What the openings leave of the wall, in order round it from one of them."""
    sides = _sides(next(it for it in parts if it.kind == "floor"))
    gaps = tuple([it.points[0] for it in parts if it.kind in ("door", "hole")])
    if not sides or any(dist(at, _on_the_wall(sides, at)[0]) > OPENING / 4 for at in gaps):
        raise BadInput(f"map: the door of the {name} must lie on the outline of its floor")
    wall = [it for stretches in _left_of(sides, gaps) for it in stretches.parts]
    first = next((n for n, it in enumerate(wall) if wall[n - 1].points[1] != it.points[0]), 0)
    return (*wall[first:], *wall[:first])


class _Standing(NamedTuple):
    """What stands of one side: from which share of it to which, and as canvas."""

    shares: list[tuple[float, float]]
    parts: list[Part]


@lru_cache(maxsize=128)
def _left_of(sides: tuple[_Side, ...], gaps: tuple[Point, ...]) -> list[_Standing]:
    if not gaps:
        return [_standing(side, [(0.0, 1.0)]) for side in sides]
    left = _left_of(sides, gaps[:-1]).copy()
    for n, side in enumerate(sides):
        if span := _in_the_gap(side, gaps[-1]):
            enters, leaves = span
            before = [(a, min(b, enters)) for a, b in left[n].shares if a < enters]
            after = [(max(a, leaves), b) for a, b in left[n].shares if b > leaves]
            left[n] = _standing(side, before + after)
    return left


def _in_the_gap(side: _Side, gap: Point) -> tuple[float, float] | None:
    """The shares of a side at which it enters and leaves an opening."""
    if dist(gap, foot(gap, *side)) > OPENING / 2 + THICKNESS:
        return None
    (ax, ay), (bx, by) = ((x - gap[0], y - gap[1]) for x, y in side)
    enters, leaves = 0.0, 1.0
    for x, y in _GAP_FACES:
        before, after = ax * x + ay * y - _TO_GAP_FACE, bx * x + by * y - _TO_GAP_FACE
        if before > 0 and after > 0:
            return None
        if before > 0:
            enters = max(enters, before / (before - after))
        elif after > 0:
            leaves = min(leaves, before / (before - after))
    return (enters, leaves) if enters < leaves else None


def _standing(side: _Side, shares: list[tuple[float, float]]) -> _Standing:
    ends = [tuple([_rounded(between(*side, share)) for share in pair]) for pair in shares]
    return _Standing(shares, [Part("canvas", it, THICKNESS) for it in ends])


@lru_cache(maxsize=32)
def _sides(ground: Part) -> tuple[_Side, ...]:
    """The line of the canvas wall, about the tent's own centre."""
    points = list(ground.points)
    if len(points) == 1:
        turns = (n / _SIDES_OF_ROUND for n in range(_SIDES_OF_ROUND))
        points = [polar(points[0], tau * (turn + 0.25), ground.radius) for turn in turns]
    ring = [*points, points[0]] if len(points) > 2 else []
    return tuple((start, end) for start, end in pairwise(ring) if start != end)


@lru_cache(maxsize=128)
def _on_the_wall(sides: tuple[_Side, ...], near: Point) -> tuple[Point, _Side]:
    """The nearest place to a point, and the side that it is on."""
    return min([(foot(near, *it), it) for it in sides], key=lambda found: dist(found[0], near))


def with_hole(tent: Terrain, near: Point) -> Terrain:
    """The tent with a hole cut as near a point as leaves room for a base, away from corners."""
    local = turned((near[0] - tent.at[0], near[1] - tent.at[1]), -tent.angle)
    ground = next(it for it in tent.parts if it.kind == "floor")
    at, (start, end) = _on_the_wall(_sides(ground), local)
    if (whole := dist(start, end)) > OPENING and not ground.radius:
        at = step(start, end, min(max(dist(start, at), OPENING / 2), whole - OPENING / 2))
    hole = Part("hole", (_rounded(at),))
    return tent if hole in tent.parts else pitched(replace(tent, parts=(*tent.parts, hole)))


def _rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)
