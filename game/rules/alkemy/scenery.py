"""What each kind of scenery does to movement and sight, and how near a marker counts as near."""

from collections.abc import Mapping

from game.board.bases import Base, Disc
from game.board.measure import within
from game.board.obstacles import Effect, Effects
from game.engine.records import TerrainId
from game.engine.terrain import Terrain

SCENERY = "scenery"
HILL = "hill"
MARKER_RADIUS = 0.5
MARKER_RANGE = 1.0
ALWAYS_BLOCKS = 4
"""Scenery of this size blocks all sight, and cannot be leapt."""


def _size(terrain: Terrain, usual: int) -> float:
    size = terrain.properties.get("size", usual)
    return usual if isinstance(size, str) else float(size)


def _hindering(terrain: Terrain) -> Effect:
    return Effect(stops_sight=True, cover=True, toll=1, height=_size(terrain, 1))


def _obstructing(terrain: Terrain) -> Effect:
    if (size := _size(terrain, 3)) < 3:
        return _hindering(terrain)
    return Effect(stops_bases=True, stops_sight=True, cover=True, height=size)


EFFECTS: Effects = {
    SCENERY: _obstructing,
    "obstructing": _obstructing,
    "hindering": _hindering,
    "cluttered": Effect(cost=2, height=0),
    "lake": Effect(stops_bases=True, height=0),
    "ravine": Effect(stops_bases=True, height=0),
    HILL: Effect(stops_sight=True, cover=True, height=ALWAYS_BLOCKS),
}


def elements(terrain: Mapping[TerrainId, Terrain]) -> dict[TerrainId, Terrain]:
    """The scenery elements, without the markers that lie on them."""
    return {key: it for key, it in terrain.items() if it.kind in EFFECTS}


def beside(base: Base, marker: Terrain) -> bool:
    """Whether a base is within 1″ of a marker's edge."""
    return within(base, Disc(marker.at, MARKER_RADIUS), MARKER_RANGE)
