"""What things on a table do to bases and sight lines, as each game's rules describe it."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from msgspec import Struct

from game.board.bases import Based, Disc
from game.board.shapes import Footprint
from game.engine.records import Point
from game.engine.terrain import Terrain

BASE = "base"
"""The kind of every obstacle that is a piece."""
EDGE = "table-edge"
"""The kind and the id of the table's edge. Ignore it to let a base leave."""


class Effect(Struct, frozen=True):
    """What one kind of part does. Ground is judged at the centre of a base."""

    stops_bases: bool = False
    stops_sight: bool = False
    """Unless it also stops bases it is an area, which hides nothing from or of a base in it."""
    cover: bool = False
    """A sight line that crosses it is masked, even if it is not stopped."""
    cost: float = 1.0
    """Allowance spent per inch, at least 1. Where parts overlap the highest counts."""
    toll: float = 0.0
    """Allowance spent once on each entry."""
    height: float | None = None
    """None takes the terrain's `size` property."""

    @property
    def slows(self) -> bool:
        return self.cost > 1 or self.toll > 0


Effects: TypeAlias = Mapping[str, Effect | Callable[[Terrain], Effect]]
"""By `Part.kind`; a function, where it depends on the terrain. Other kinds do nothing."""

BASE_EFFECT = Effect(stops_bases=True, stops_sight=True, cover=True)


class Obstacle(Struct, frozen=True, gc=False):
    """A base, a part of some terrain, or the table's edge."""

    id: str
    """The piece's or the terrain's."""
    kind: str
    height: float
    effect: Effect
    thing: Based | Disc | Footprint
    """To measure to."""
    number: int = -1
    """Tells the parts of one piece of terrain apart."""
    joined: tuple[Footprint, ...] = ()
    """Of a part that stops bases: all such parts of its terrain, which a path goes round as one."""

    @property
    def is_base(self) -> bool:
        return self.kind == BASE

    @property
    def key(self) -> tuple[str, int]:
        return self.id, self.number

    @property
    def whole(self) -> tuple[str, int]:
        """`key`, but the same for joined parts."""
        return (self.id, -2) if self.joined else self.key


class Hit(Struct, frozen=True, gc=False):
    """Where a moving base or a sight line meets an obstacle."""

    distance: float
    """Inches along the path or the line."""
    point: Point
    """Where the base's centre has to stop, or where the line strikes."""
    obstacle: Obstacle

    @property
    def id(self) -> str:
        return self.obstacle.id

    @property
    def kind(self) -> str:
        return self.obstacle.kind

    @property
    def height(self) -> float:
        return self.obstacle.height


def nearest_first(hit: Hit) -> tuple[float, str, int]:
    """Pymunk's own order of hits depends on the past of its space; this one does not."""
    return hit.distance, hit.obstacle.id, hit.obstacle.number
