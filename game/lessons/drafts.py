"""A position being edited in the sandbox. A draft may be impossible; `objection` says why."""

from dataclasses import dataclass, replace
from itertools import count
from random import Random

import msgspec
from msgspec import structs

from game.engine.codec import plain
from game.engine.dice import DiceSource
from game.engine.engine import Engine
from game.engine.errors import BadInput, Refusal
from game.engine.history import History
from game.engine.position import Fields, overlay
from game.engine.records import Point
from game.engine.scenario import Request
from game.engine.state import AnyState, Piece
from game.engine.terrain import Terrain


@dataclass(frozen=True)
class Draft:
    engine: Engine
    state: AnyState

    @classmethod
    def laid_out(cls, engine: Engine, request: Request) -> "Draft":
        """The scenario as its quick set-up leaves it."""
        quick = {name: True for name in ("quick_setup",) if name in request.options}
        mustered = engine.muster(replace(request, options={**request.options, **quick}))
        state, rng = engine.start(mustered, request.seed).state, Random(request.seed)
        while state.turn == 0:
            state = engine.apply(state, next(engine.candidates(state, rng))).state
        return cls.of(engine, state)

    @classmethod
    def of(cls, engine: Engine, state: AnyState) -> "Draft":
        """A game as it stands, with whatever was under way forgotten."""
        phases = list(engine.scenario.phases)
        phase = state.phase if state.phase in phases else phases[0]
        still = structs.replace(state, steps=[], secrets={}, outcome=None, phase=phase)
        return cls(engine, structs.replace(still, turn=max(1, state.turn)))

    def changed(self, changes: Fields) -> "Draft":
        """With some fields of the state laid over: {"pieces": {"U4": {"speed": 3}}}."""
        try:
            state = self.engine.codec.state(overlay(plain(self.state), plain(changes)))
        except msgspec.ValidationError as error:
            raise BadInput(f"position: {error}") from error
        return Draft(self.engine, state)

    def moved(self, thing: str, at: Point) -> "Draft":
        return self.changed(
            {"pieces" if thing in self.state.pieces else "terrain": {thing: {"at": at}}}
        )

    def without(self, thing: str) -> "Draft":
        state = self.state.copy()
        state.pieces.pop(thing, None)
        state.terrain = {key: it for key, it in state.terrain.items() if key != thing}
        return Draft(self.engine, state)

    def with_another(self, model: Piece | Terrain, at: Point) -> tuple["Draft", str]:
        """With a piece or terrain added, and its id. A second of its kind is numbered."""
        placed = {key for key, it in self.state.pieces.items() if it.at} | set(self.state.terrain)
        number = next(
            n for n in count(1) if (model.id if n == 1 else f"{model.id}-{n}") not in placed
        )
        key, name = (
            (model.id, model.name)
            if number == 1
            else (f"{model.id}-{number}", f"{model.name} {number}")
        )
        group = "terrain" if isinstance(model, Terrain) else "pieces"
        fields = plain(model) | {"id": key, "name": name, "at": at}
        return self.without(key).changed({group: {key: fields}}), key

    def objection(self) -> Refusal | None:
        try:
            self.engine.resume(self.state)
        except Refusal as refusal:
            return refusal
        except BadInput as error:
            return Refusal("", str(error))
        return None

    def begun(self, seed: int) -> History:
        """A game from this position, with fresh dice. Raises the `objection`, if there is one."""
        state = structs.replace(self.state, dice=DiceSource(seed))
        return History.opening(self.engine, state, self.engine.resume(state, film=True))
