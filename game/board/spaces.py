"""The Pymunk spaces behind tables: one for each lie of the land."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

import pymunk

from game.board.obstacles import Effect, Effects, Obstacle
from game.board.shapes import footprints, make_shape
from game.engine.records import Point, TerrainId
from game.engine.terrain import Terrain

_ANY, _SOLID, _SLOW, _SCREEN = 1, 2, 4, 8
ANY = pymunk.ShapeFilter(mask=_ANY)
SOLID = pymunk.ShapeFilter(mask=_SOLID)
SLOW = pymunk.ShapeFilter(mask=_SLOW)
SCREEN = pymunk.ShapeFilter(mask=_SCREEN)
_NO_EFFECT = Effect()
_SCENERIES_KEPT = 12
_SCENERIES_ANSWERING = 3
_ANSWERS_KEPT = 4096

T = TypeVar("T")


class Scenery:
    """One lie of the land under one set of effects. It never changes, so answers can be kept."""

    def __init__(self, terrain: tuple[Terrain, ...], effects: Effects) -> None:
        self.terrain = terrain
        self.effects = dict(effects)
        self.space = pymunk.Space()
        self.parts: list[Obstacle] = []
        self.obstacles: dict[pymunk.Shape | None, Obstacle] = {}
        self.memo: dict[Hashable, Any] = {}
        """For the few large things that are worked out from it. Small answers go to `recall`."""
        self._answers: dict[Hashable, Any] = {}
        for item in terrain:
            self._add(item)
        self.slows = any(part.effect.slows for part in self.parts)

    def around(self, point: Point, reach: float, kinds: pymunk.ShapeFilter = ANY) -> list[Obstacle]:
        """The parts within reach of a point, nearest first."""
        if not (hits := self.space.point_query(point, max(reach, 0.0), kinds)):
            return []
        found = [(hit.distance, self.obstacles[hit.shape]) for hit in hits if hit.distance <= reach]
        found.sort(key=lambda pair: (pair[0], pair[1].key))
        return list({part.number: part for _, part in found}.values())

    def has_room(self, point: Point, reach: float) -> bool:
        """Whether no solid part is within reach of a point."""
        hit = self.space.point_query_nearest(point, max(reach, 0.0), SOLID)
        return hit is None or hit.distance > reach

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        """An answer that may be kept. The question holds all that it depends on but terrain."""
        answers: dict[Hashable, T] = self._answers
        try:
            return answers[question]
        except KeyError:
            if len(answers) >= _ANSWERS_KEPT:
                self.forget()
        answer = answers[question] = work_out()
        return answer

    def forget(self) -> None:
        self._answers.clear()

    def _effect(self, kind: str, terrain: Terrain) -> Effect:
        given = self.effects.get(kind, _NO_EFFECT)
        return given if isinstance(given, Effect) else given(terrain)

    def _add(self, terrain: Terrain) -> None:
        size = terrain.properties.get("size", 0)
        effects = {part: self._effect(part.kind, terrain) for part in footprints(terrain)}
        solid = tuple(part for part, effect in effects.items() if effect.stops_bases)
        for part, effect in effects.items():
            height = effect.height
            if height is None:
                height = 0.0 if isinstance(size, str) else float(size)
            number, joined = len(self.parts), solid if effect.stops_bases else ()
            obstacle = Obstacle(terrain.id, part.kind, height, effect, part, number, joined)
            self.parts.append(obstacle)
            for convex in part.convex:
                shape = make_shape(self.space.static_body, convex, part.radius)
                shape.filter = _filter(effect)
                self.obstacles[shape] = obstacle
                self.space.add(shape)


def _filter(effect: Effect) -> pymunk.ShapeFilter:
    screens = effect.stops_sight or effect.cover
    return pymunk.ShapeFilter(
        categories=_ANY | _SOLID * effect.stops_bases | _SLOW * effect.slows | _SCREEN * screens
    )


_sceneries: list[Scenery] = []


def scenery_for(terrain: Mapping[TerrainId, Terrain], effects: Effects) -> Scenery:
    """Tuples compare by identity first, so finding unchanged terrain costs next to nothing."""
    items = tuple(terrain.values())
    for place, scenery in enumerate(_sceneries):
        if scenery.terrain == items and scenery.effects == effects:
            if place:
                _sceneries.insert(0, _sceneries.pop(place))
            return scenery
    _sceneries.insert(0, Scenery(items, effects))
    del _sceneries[_SCENERIES_KEPT:]
    for old in _sceneries[_SCENERIES_ANSWERING:]:
        old.forget()
    return _sceneries[0]
