"""The Pymunk spaces behind tables: one for each lie of the land."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple, cast
from weakref import ref

from game.board.chipmunk import Convex, Kinds, Space
from game.board.obstacles import Effect, Effects, Obstacle
from game.board.shapes import Footprint, footprints
from game.engine.records import Point, TerrainId
from game.engine.terrain import Terrain

_ANY, _SOLID, _SLOW, _SCREEN, _OPAQUE = 1, 2, 4, 8, 16
ANY, SOLID, SLOW = Kinds(_ANY), Kinds(_SOLID), Kinds(_SLOW)
SCREEN = Kinds(_SCREEN)
"""Whatever stops or masks sight."""
OPAQUE = Kinds(_OPAQUE)
_NO_EFFECT = Effect()
_SCENERIES_KEPT = 12
_SCENERIES_ANSWERING = 3
_ANSWERS_KEPT = 4096

T = TypeVar("T")
Args = TypeVarTuple("Args")


class _Stage:
    """A space that shows one of a few lies of the land that are nearly alike: a camp, as its tents
    are cut. Changing a few shapes costs far less than filling a new space."""

    def __init__(self) -> None:
        self.space: Space[Obstacle] = Space()
        self._shown: list[list[Obstacle]] = []
        self._holder: ref[Scenery] | None = None
        self._shapes: dict[Footprint, list[Convex]] = {}

    def show(self, scenery: "Scenery") -> Space[Obstacle]:
        """Take the space from whichever lie of the land holds it, for this one."""
        if holder := self._holder and self._holder():
            del holder.space
        pieces = scenery.pieces
        for before, after in zip(self._shown or [[]] * len(pieces), pieces, strict=True):
            if before is not after:
                effects = {part.thing: part.effect for part in after}
                gone = [part for part in before if effects.get(part.thing) != part.effect]
                self.space.remove([shape for part in gone for shape in self._take(part)])
                for part in after:
                    self._add(part)
        self._shown, self._holder = pieces, ref(scenery)
        return self.space

    def _add(self, part: Obstacle) -> None:
        footprint = cast("Footprint", part.thing)
        if footprint in self._shapes:
            for shape in self._shapes[footprint]:
                self.space.hand_over(shape, part)
        else:
            bits = _bits(part.effect)
            self._shapes[footprint] = [
                self.space.add(it, footprint.radius, bits, part) for it in footprint.convex
            ]

    def _take(self, part: Obstacle) -> list[Convex]:
        return self._shapes.pop(cast("Footprint", part.thing))


class Scenery:
    """One lie of the land under one set of effects. It never changes, so answers can be kept."""

    def __init__(
        self, terrain: tuple[Terrain, ...], effects: Effects, like: "Scenery | None" = None
    ) -> None:
        """`like` has the same pieces in the same places, and lends its space."""
        self.terrain = terrain
        self.effects = dict(effects)
        self.memo: dict[Hashable, Any] = {}
        """What `keep` has kept."""
        self._answers: dict[Hashable, Any] = {}
        self.pieces: list[list[Obstacle]] = [
            like.pieces[n] if like and like.terrain[n] is item else _obstacles(item, effects)
            for n, item in enumerate(terrain)
        ]
        """The parts of each piece of terrain."""
        self.parts = [part for piece in self.pieces for part in piece]
        self.slows = any(part.effect.slows for part in self.parts)
        self._stage: _Stage = like._stage if like else _Stage()

    @cached_property
    def space(self) -> Space[Obstacle]:
        """It may be lent to another lie of the land, so never keep it."""
        return self._stage.show(self)

    def is_like(self, terrain: tuple[Terrain, ...], effects: Effects) -> bool:
        if len(terrain) != len(self.terrain) or effects != self.effects:
            return False
        pairs = zip(terrain, self.terrain, strict=True)
        return all(a is b or (a.id, a.at, a.angle) == (b.id, b.at, b.angle) for a, b in pairs)

    def around(self, point: Point, reach: float, kinds: Kinds = ANY) -> list[Obstacle]:
        """The parts within reach of a point, nearest first."""
        found = self.space.around(point, reach if reach > 0 else 0.0, kinds)
        if len(found) < 2:
            return [found[0][2]] if found and found[0][0] <= reach else []
        found.sort(key=_nearest_first)
        return list({part.key: part for apart, _, part in found if apart <= reach}.values())

    def has_room(self, point: Point, reach: float) -> bool:
        """Whether no solid part is within reach of a point."""
        found = self.space.nearest(point, reach if reach > 0 else 0.0, SOLID)
        return found is None or found[0] > reach

    def slows_within(self, point: Point, reach: float) -> bool:
        return self.slows and self.space.nearest(point, reach, SLOW) is not None

    def recall(self, question: Hashable, work_out: Callable[[*Args], T], *args: *Args) -> T:
        """An answer that may be kept. The question holds all that it depends on but terrain."""
        answers: dict[Hashable, T] = self._answers
        if question in answers:
            return answers[question]
        if len(answers) >= _ANSWERS_KEPT:
            self.forget()
        answer = answers[question] = work_out(*args)
        return answer

    def keep(self, question: Hashable, work_out: Callable[[*Args], T], *args: *Args) -> T:
        """`recall`, for the few answers that cost too much to be forgotten with the rest."""
        kept: dict[Hashable, T] = self.memo
        if question not in kept:
            kept[question] = work_out(*args)
        return kept[question]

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


def _nearest_first(found: tuple[float, Convex, Obstacle]) -> tuple[float, str, int]:
    apart, _, part = found
    return apart, part.id, part.number


def _bits(effect: Effect) -> int:
    sight = _SCREEN * (effect.stops_sight or effect.cover) | _OPAQUE * effect.stops_sight
    return _ANY | _SOLID * effect.stops_bases | _SLOW * effect.slows | sight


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
