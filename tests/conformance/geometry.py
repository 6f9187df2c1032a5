"""Follows the pieces by their events alone and measures with shapely, apart from `game.board`."""

from functools import lru_cache
from itertools import combinations, pairwise
from math import dist

from shapely import LineString, Point, Polygon, affinity

SLACK = 0.02
"""Inches forgiven for rounding."""
WALLS = {"wall", "canvas", "palm", "furniture", "obstructing"}
"""The kinds of part that no base may cross."""


def paths(game):
    """Each move starts where the last one ended, keeps to its allowance, and crosses no wall."""
    at = {}
    for result in game.results:
        for event, frame in zip(result.events, result.frames, strict=True):
            if len(event.path) > 1:
                if event.piece not in at or dist(at[event.piece], event.path[0]) > SLACK:
                    yield f"the path does not start at {at.get(event.piece)}: {event}"
                yield from _hex_move(event) if event.radius is None else _table_move(event)
            if event.path and event.radius is not None:
                yield from _obstructions(event, frame)
            if (event.path or event.removed) and event.piece not in frame.pieces | at:
                yield f"there is no such piece: {event}"
            _follow(at, event)
        for piece in result.state.pieces.values():
            stands = getattr(piece, "at", None)
            if stands and (piece.id not in at or dist(at[piece.id], stands) > SLACK):
                yield f"{piece.id} is at {stands}, but its events leave it at {at.get(piece.id)}"
                return


def bases(game):
    """At every decision, no two bases overlap."""
    at, radius = {}, {}
    for result in game.results:
        moved = {it.piece for it in result.events if it.path and it.radius is not None}
        for event in result.events:
            _follow(at, event)
            radius[event.piece] = event.radius or radius.get(event.piece)
        solid = [it for it in at if radius[it]] if moved else []
        for one, other in combinations(solid, 2):
            gap = dist(at[one], at[other]) - radius[one] - radius[other]
            if gap < -SLACK and moved & {one, other}:
                yield f"{one} and {other} overlap by {-gap:.2f} after {result.events[0]}"


def _follow(at, event):
    if event.path:
        at[event.piece] = event.path[-1]
    if event.removed:
        at.pop(event.piece, None)


def _table_move(event):
    length = LineString(event.path).length
    if event.allowance is None or length > event.allowance + SLACK:
        yield f"a move of {length:.2f} is beyond its allowance: {event}"


def _hex_move(event):
    for one, other in pairwise(event.path):
        if dist(_hex_centre(one), _hex_centre(other)) > 1.01:
            yield f"{one} and {other} are not neighbouring hexes: {event}"


def _hex_centre(cell):
    return cell[0] + cell[1] % 2 / 2, cell[1] * 0.75**0.5


def _obstructions(event, frame):
    track = LineString(event.path) if len(event.path) > 1 else Point(event.path[0])
    for terrain in frame.terrain.values():
        leapt = event.cue == "leap" and terrain.properties.get("size", 3) <= 3
        for shape, thickness in _walls(terrain.parts, terrain.at, terrain.angle):
            if (Point(event.path[-1]) if leapt else track).distance(
                shape
            ) < event.radius + thickness - SLACK:
                yield f"the base crosses {terrain.id}: {event}"


@lru_cache(maxsize=1024)
def _walls(parts, at, angle):
    walls = []
    for part in parts:
        if part.kind in WALLS:
            kind = {1: Point, 2: LineString}.get(len(part.points), Polygon)
            turned = affinity.rotate(kind(part.points), angle, origin=(0, 0))
            walls.append((affinity.translate(turned, *at), part.radius))
    return walls
