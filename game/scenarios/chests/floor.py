"""The house's floor: its middle, the stretches of wall, and what must stay open."""

from itertools import pairwise, product

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.measure import EPSILON
from game.board.placing import open_ground
from game.board.table import Table
from game.engine.errors import Refusal
from game.engine.records import Point
from game.engine.terrain import Layout, Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import Area
from game.rules.mordheim.warriors import base_radius

RULE = "chest.placement"
FROM_CENTRE, DEPTH = 6.0, 6.0
WALKER = base_radius(25)
_CORNER, _GAP = 10.5, 3.0
"""What a segment leaves clear at a corner and at an edge's middle, to be 6″ from the next."""
_ROOM_TO_DEPLOY, _ROOM_FOR_CHESTS, _POCKET = 18, 45, 0.5
"""Square inches of open floor."""


def centre(layout: Layout) -> Point:
    return layout.width / 2, layout.height / 2


def segments(layout: Layout) -> dict[str, Area]:
    """Clockwise from the top left: two to an edge, but one to each short edge of an oblong."""
    width, height = layout.width, layout.height

    def stretches(
        side: float, other: float, names: tuple[str, str]
    ) -> list[tuple[str, float, float]]:
        if side < other:
            return [("", _CORNER, side - _CORNER)]
        return [(names[0], _CORNER, side / 2 - _GAP), (names[1], side / 2 + _GAP, side - _CORNER)]

    across, down = (
        stretches(width, height, (", west", ", east")),
        stretches(height, width, (", north", ", south")),
    )
    return {
        **{f"North wall{end}": (a, 0, b, DEPTH) for end, a, b in across},
        **{f"East wall{end}": (width - DEPTH, a, width, b) for end, a, b in down},
        **{f"South wall{end}": (a, height - DEPTH, b, height) for end, a, b in across[::-1]},
        **{f"West wall{end}": (0, a, DEPTH, b) for end, a, b in down[::-1]},
    }


def why_not_furnish(battle: Battle, terrain: Terrain) -> Refusal | None:
    """Every part of the house must stay open, with room for the chests and for every warband."""
    layout = battle.state.setup.layout
    tables = battle.table(), Table(layout, battle.ground, {**battle.terrain, terrain.id: terrain})
    before, after = (_floors(it, WALKER) for it in tables)
    if not after or len(after) > len(before):
        return Refusal(RULE, "That would seal off part of the house.")
    edges = shapely.box(0, 0, layout.width, layout.height).buffer(-WALKER, join_style="mitre")
    corners = shapely.get_coordinates(edges).tolist()
    for edge in map(shapely.LineString, pairwise(corners)):
        if before[0].dwithin(edge, 1e-6) and not after[0].dwithin(edge, 1e-6):
            return Refusal(RULE, "That would block the last exit on that side.")
    needs = [
        *((shapely.box(*it), _ROOM_TO_DEPLOY, "a warband") for it in segments(layout).values()),
        (shapely.Point(centre(layout)).buffer(FROM_CENTRE), _ROOM_FOR_CHESTS, "the chests"),
    ]
    for region, least, whom in needs:
        left = (after[0] & region).area
        if left < least and left < (before[0] & region).area - EPSILON:
            return Refusal(RULE, f"That would leave no room for {whom}.")
    wide = {it.radius: it for seat in battle.seats for it in battle.warband(seat)}
    for radius, warrior in wide.items():
        if radius > WALKER and _cuts_off(*tables, radius, [it[0] for it in needs]):
            return Refusal(RULE, f"That would leave a gap too narrow for {warrior.name}.")
    return None


def _floors(table: Table, radius: float) -> list[shapely.Polygon]:
    return [it for it in open_ground(table, radius) if it.area > _POCKET]


def _cuts_off(before: Table, after: Table, radius: float, places: list[BaseGeometry]) -> bool:
    """Whether a change parts any of these places from the main floor, for a base so wide."""
    was, parted = _floors(before, radius)[:1], _floors(after, radius)[1:]
    return any(
        (main & part & place).area > _POCKET for main, part, place in product(was, parted, places)
    )


def is_open_to_all(battle: Battle, at: Point, inches: float) -> bool:
    """Whether a base can come from the house's main floor to within so many inches of a point."""
    floors = open_ground(battle.land, WALKER)
    if floors and shapely.contains_xy(floors[0], *at):
        return True
    return bool(floors) and floors[0].dwithin(shapely.Point(at), inches + EPSILON)
