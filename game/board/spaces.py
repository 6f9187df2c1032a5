"""The Pymunk spaces behind a table: one for each lie of the land, and one for all bases."""

from collections.abc import Callable, Hashable, Mapping
from math import dist
from typing import Any, TypeVar

import pymunk

from game.board.bases import Based
from game.board.obstacles import BASE, BASE_EFFECT, Effect, Effects, Obstacle
from game.board.shapes import footprints, make_shape
from game.engine.records import PieceId, Point, TerrainId
from game.engine.terrain import Terrain

_ANY, _SOLID, _SLOW, _SCREEN = 1, 2, 4, 8
ANY = pymunk.ShapeFilter(mask=_ANY)
SOLID = pymunk.ShapeFilter(mask=_SOLID)
SLOW = pymunk.ShapeFilter(mask=_SLOW)
SCREEN = pymunk.ShapeFilter(mask=_SCREEN)
_ABSENT = pymunk.ShapeFilter(categories=0)
_PRESENT = pymunk.ShapeFilter(categories=_ANY | _SOLID | _SCREEN)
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


class Crowd:
    """A space that shows whichever bases it was last asked to.

    Circles are hidden and used again, never removed: Pymunk holds on to a removed shape until the
    next simulation step, and there never is one.
    """

    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.obstacles: dict[pymunk.Shape | None, Obstacle] = {}
        self.shown: Mapping[PieceId, Based] = {}
        self._circles: dict[PieceId, pymunk.Circle] = {}
        self._spare: list[pymunk.Circle] = []
        self._around: dict[tuple[Point, float], list[pymunk.Shape]] = {}
        """Kept until any base comes, goes or moves."""

    def show(self, bases: Mapping[PieceId, Based]) -> None:
        before = self.shown
        if before.keys() != bases.keys():
            for gone in before.keys() - bases.keys():
                self._spare.append(circle := self._circles.pop(gone))
                circle.filter = _ABSENT
                self._around.clear()
        for key, base in bases.items():
            if (old := before.get(key)) is not base:
                self._put(base, old)
        self.shown = bases

    def around(self, point: Point, reach: float, kinds: pymunk.ShapeFilter = ANY) -> list[Obstacle]:
        """The bases within reach of a point, nearest first. A base is of every kind."""
        if (known := self._around.get((point, reach))) is None:
            if len(self._around) >= _ANSWERS_KEPT:
                self._around.clear()
            known = self._around[point, reach] = self._circles_around(point, reach, kinds)
        return [self.obstacles[circle] for circle in known]

    def _circles_around(
        self, point: Point, reach: float, kinds: pymunk.ShapeFilter
    ) -> list[pymunk.Shape]:
        """A hit on a box costs a third of one on a circle, which brings a point and a gradient."""
        (x, y), out = point, max(reach, 0.0)
        found = []
        for circle in self.space.bb_query(pymunk.BB(x - out, y - out, x + out, y + out), kinds):
            base = self.shown[self.obstacles[circle].id]
            if (apart := dist(point, base.centre) - base.radius) <= reach:
                found.append((apart, base.id, circle))
        found.sort()
        return [circle for _, _, circle in found]

    def _put(self, base: Based, old: Based | None) -> None:
        if old is None:
            self._circles[base.id] = self._take()
        circle = self._circles[base.id]
        self.obstacles[circle] = Obstacle(base.id, BASE, base.height, BASE_EFFECT, base)
        if old is None or old.at != base.at or old.radius != base.radius:
            circle.unsafe_set_offset(base.centre)
            circle.unsafe_set_radius(base.radius)
            self.space.reindex_shape(circle)
            self._around.clear()

    def _take(self) -> pymunk.Circle:
        if self._spare:
            circle = self._spare.pop()
        else:
            self.space.add(circle := pymunk.Circle(self.space.static_body, 1))
        circle.filter = _PRESENT
        return circle
