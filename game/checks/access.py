"""Whether bases can come to what a map has them play for."""

from collections.abc import Iterator
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.bases import Based
from game.board.shapes import outline
from game.engine.state import AnyState
from game.engine.terrain import Layout, Terrain
from game.engine.wording import counted

SOLID = ("wall", "furniture", "palm", "obstructing", "lake", "ravine")
GOALS = {"chest": 0.05, "door": 0.05, "vessel": 1.0, "component": 1.0}
"""The kinds of part that a base must be able to come to, and within how many inches."""
BASE_RADIUS = 0.4
_SQUEEZE = 0.01


class Access:
    def __init__(self, layout: Layout, things: list[Terrain]) -> None:
        self.layout, self.things = layout, things

    def walled_in(self) -> Iterator[Terrain]:
        """The goals that no small base can come to from an edge."""
        rim = self._table(BASE_RADIUS).boundary
        floors = [it for it in self._floors(BASE_RADIUS) if it.dwithin(rim, 1e-6)]
        from_an_edge = shapely.union_all(floors)
        for it, _, goal, inches in self._goals:
            if not from_an_edge.dwithin(goal, BASE_RADIUS + inches):
                yield it

    def stranded(self, state: AnyState) -> Iterator[str]:
        """A line for each side that starts with pieces who can come to nothing worth having."""
        prizes = [(goal, inches) for _, kind, goal, inches in self._goals if kind != "component"]
        placed = [it for it in state.pieces.values() if isinstance(it, Based) and it.at]
        useful = {
            radius: [
                floor
                for floor in self._floors(radius - _SQUEEZE)
                if any(floor.dwithin(goal, radius + inches) for goal, inches in prizes)
            ]
            for radius in {it.radius for it in placed}
        }
        for seat, side in enumerate(state.setup.sides if prizes else ()):
            cut_off = [
                it
                for it in placed
                if it.seat == seat and not any(shapely.intersects_xy(useful[it.radius], *it.centre))
            ]
            if cut_off:
                (x, y), width = cut_off[0].centre, 2 * cut_off[0].radius
                yield (
                    f"{side.name}: {counted(len(cut_off), 'piece')} cut off from the objective at"
                    f" the start, one at {x:.0f}″, {y:.0f}″; its base needs a gap of {width:.1f}″"
                )

    @cached_property
    def _goals(self) -> list[tuple[Terrain, str, BaseGeometry, float]]:
        return [
            (it, kind, goal, inches)
            for it in self.things
            for kind, inches in GOALS.items()
            if not (goal := outline(it) if it.kind == kind else outline(it, kind)).is_empty
        ]

    def _table(self, radius: float) -> BaseGeometry:
        return shapely.box(0, 0, self.layout.width, self.layout.height).buffer(-radius)

    def _floors(self, radius: float) -> list[BaseGeometry]:
        """The separate areas in which the centre of such a base can be."""
        solid = shapely.union_all([outline(it, *SOLID) for it in self.things]).buffer(radius)
        return list(shapely.get_parts(self._table(radius) - solid))
