"""The Pymunk spaces behind tables: one for each lie of the land."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, cast

import pymunk

from game.board.obstacles import Effect, Effects, Obstacle
from game.board.shapes import Footprint, footprints, make_shape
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


class _Stage:
    """A space that shows one of a few lies of the land that are nearly alike: a camp, as its tents
    are cut. Changing a few shapes costs far less than filling a new space."""

    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.obstacles: dict[pymunk.Shape | None, Obstacle] = {}
        self.shown: list[list[Obstacle]] = []
        """The parts of each piece of terrain."""
        self._shapes: dict[Footprint, list[pymunk.Shape]] = {}

    def show(self, pieces: list[list[Obstacle]]) -> None:
        for before, after in zip(self.shown or [[]] * len(pieces), pieces, strict=True):
            if before is not after:
                effects = {part.thing: part.effect for part in after}
                for part in before:
                    if effects.get(part.thing) != part.effect:
                        self._remove(part)
                for part in after:
                    self._add(part)
        # Pymunk holds on to removed shapes until the next step. One of no length does nothing else.
        self.space.step(0)
        self.shown = pieces

    def _add(self, part: Obstacle) -> None:
        footprint = cast("Footprint", part.thing)
        if footprint not in self._shapes:
            body, kinds = self.space.static_body, _filter(part.effect)
            self._shapes[footprint] = [
                make_shape(body, it, footprint.radius) for it in footprint.convex
            ]
            for shape in self._shapes[footprint]:
                shape.filter = kinds
                self.space.add(shape)
        for shape in self._shapes[footprint]:
            self.obstacles[shape] = part

    def _remove(self, part: Obstacle) -> None:
        for shape in self._shapes.pop(cast("Footprint", part.thing)):
            self.space.remove(shape)
            shape.body = None
            del self.obstacles[shape]


class Scenery:
    """One lie of the land under one set of effects. It never changes, so answers can be kept."""

    def __init__(
        self, terrain: tuple[Terrain, ...], effects: Effects, like: "Scenery | None" = None
    ) -> None:
        """`like` has the same pieces in the same places, and lends its space."""
        self.terrain = terrain
        self.effects = dict(effects)
        self.memo: dict[Hashable, Any] = {}
        """For the few large things that are worked out from it. Small answers go to `recall`."""
        self._answers: dict[Hashable, Any] = {}
        self._pieces: list[list[Obstacle]] = [
            like._pieces[n] if like and like.terrain[n] is item else _obstacles(item, effects)
            for n, item in enumerate(terrain)
        ]
        self.parts = [part for piece in self._pieces for part in piece]
        self.slows = any(part.effect.slows for part in self.parts)
        self._stage: _Stage = like._stage if like else _Stage()
        self.obstacles = self._stage.obstacles
        """The part that each shape of `space` belongs to."""

    @property
    def space(self) -> pymunk.Space:
        """It may be lent to another lie of the land, so never keep it."""
        stage = self._stage
        if stage.shown is not self._pieces:
            stage.show(self._pieces)
        return stage.space

    def is_like(self, terrain: tuple[Terrain, ...], effects: Effects) -> bool:
        if len(terrain) != len(self.terrain) or effects != self.effects:
            return False
        pairs = zip(terrain, self.terrain, strict=True)
        return all(a is b or (a.id, a.at, a.angle) == (b.id, b.at, b.angle) for a, b in pairs)

    def around(self, point: Point, reach: float, kinds: pymunk.ShapeFilter = ANY) -> list[Obstacle]:
        """The parts within reach of a point, nearest first."""
        if not (hits := self.space.point_query(point, max(reach, 0.0), kinds)):
            return []
        found = [(hit.distance, self.obstacles[hit.shape]) for hit in hits if hit.distance <= reach]
        if len(found) == 1:
            return [found[0][1]]
        found.sort(key=lambda pair: (pair[0], pair[1].key))
        return list({part.key: part for _, part in found}.values())

    def has_room(self, point: Point, reach: float) -> bool:
        """Whether no solid part is within reach of a point."""
        hit = self.space.point_query_nearest(point, max(reach, 0.0), SOLID)
        return hit is None or hit.distance > reach

    def slows_within(self, point: Point, reach: float) -> bool:
        return self.slows and self.space.point_query_nearest(point, reach, SLOW) is not None

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        """An answer that may be kept. The question holds all that it depends on but terrain."""
        answers: dict[Hashable, T] = self._answers
        if question in answers:
            return answers[question]
        if len(answers) >= _ANSWERS_KEPT:
            self.forget()
        answer = answers[question] = work_out()
        return answer

    def forget(self) -> None:
        self._answers.clear()


def _obstacles(terrain: Terrain, effects: Effects) -> list[Obstacle]:
    size, found = terrain.properties.get("size", 0), {}
    for part in footprints(terrain):
        given = effects.get(part.kind, _NO_EFFECT)
        found[part] = given if isinstance(given, Effect) else given(terrain)
    solid = tuple([part for part, effect in found.items() if effect.stops_bases])
    usual = 0.0 if isinstance(size, str) else float(size)
    return [
        Obstacle(
            terrain.id,
            part.kind,
            usual if effect.height is None else effect.height,
            effect,
            part,
            number,
            solid if effect.stops_bases else (),
        )
        for number, (part, effect) in enumerate(found.items())
    ]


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
    like = next((it for it in _sceneries if it.is_like(items, effects)), None)
    _sceneries.insert(0, Scenery(items, effects, like))
    del _sceneries[_SCENERIES_KEPT:]
    for old in _sceneries[_SCENERIES_ANSWERING:]:
        old.forget()
    return _sceneries[0]
