"""The referee: the hands with which a step changes the game and says what happened."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Self, TypeAlias, TypeVar, Unpack

from msgspec.structs import replace

from game.engine.actions import Decision
from game.engine.dice import Dice, Roll, Target
from game.engine.events import Event, EventFields
from game.engine.records import PieceId, Record, RuleId, Seat, TerrainId, Value
from game.engine.state import AnyState, Outcome, P, State
from game.engine.steps import Step
from game.engine.terrain import Terrain

F_co = TypeVar("F_co", bound=Record, covariant=True)

Wording: TypeAlias = str | tuple[str, str] | Callable[[Roll], str]
"""A roll's sentence: one for any result, a pair for success and failure, or a function of it."""


class Referee(Generic[P, F_co]):
    """Works on one state for the length of one call. Each game's rules extend it.

    Change the state first, then `tell`: the window shows the state as it stood at each event.
    """

    def __init__(self, state: State[P, Any]) -> None:
        self.state = state
        self.events: list[Event] = []
        self.frames: list[AnyState] | None = None
        """If a list, it gets a copy of the state at each event."""
        self.sealed = False
        self.just_ended = False
        self.asked: tuple[Step[Any], Decision] | None = None
        """The waiting question as it has been put. It holds until the next step is run."""

    def take_over(self, other: Self) -> None:
        """Keep whatever another referee has worked out about an equal state."""

    def imagined(self) -> Self:
        """A referee with a copy of the state, to try things out on."""
        trial = type(self)(self.state.copy())
        trial.take_over(self)
        return trial

    @property
    def pieces(self) -> Mapping[PieceId, P]:
        return self.state.pieces

    @property
    def terrain(self) -> Mapping[TerrainId, Terrain]:
        return self.state.terrain

    @property
    def facts(self) -> F_co:
        facts: F_co = self.state.facts
        return facts

    @property
    def seats(self) -> range:
        return range(len(self.state.setup.sides))

    def option(self, name: str) -> Value:
        return self.state.setup.options[name]

    def side_name(self, seat: Seat) -> str:
        return self.state.setup.sides[seat].name

    def put(self, piece: P) -> P:
        """Add a piece, or replace the one with its id."""
        self.state.pieces[piece.id] = piece
        return piece

    def change(self, piece: PieceId, /, **fields: object) -> P:
        return self.put(replace(self.state.pieces[piece], **fields))

    def put_terrain(self, terrain: Terrain) -> None:
        self.state.terrain = {**self.terrain, terrain.id: terrain}
        self.forget_the_land()

    def remove_terrain(self, key: TerrainId) -> None:
        self.state.terrain = {other: it for other, it in self.terrain.items() if other != key}
        self.forget_the_land()

    def clear_terrain(self) -> None:
        self.state.terrain = {}
        self.forget_the_land()

    def forget_the_land(self) -> None:
        """The terrain has changed: drop whatever was worked out from it."""

    def note(self, **facts: object) -> None:
        self.state.facts = replace(self.state.facts, **facts)

    def then(self, *steps: Step[Any]) -> None:
        """Run these next, in the order given, ahead of all that was pushed before."""
        if not self.just_ended:
            self.state.steps += steps[::-1]

    def seal(self) -> None:
        """Something was revealed or declared, so what came before cannot be undone."""
        self.sealed = True

    def tell(
        self, rule: RuleId, text: str, roll: Roll | None = None, **fields: Unpack[EventFields]
    ) -> None:
        """Record an event. It belongs to its piece's seat unless another is given."""
        self.record(rule, text, roll, fields)

    def record(self, rule: RuleId, text: str, roll: Roll | None, fields: EventFields) -> None:
        """Every event passes through here."""
        if "seat" not in fields and (piece := self.state.pieces.get(fields.get("piece", ""))):
            fields["seat"] = piece.seat
        self.events.append(Event(rule, text, self.state.turn, roll=roll, **fields))
        if self.frames is not None:
            self.frames.append(self.state.copy())

    def throw(self, rule: RuleId, dice: Dice) -> tuple[int, ...]:
        """Bare faces, for a rule that builds its own `Roll` and then tells it."""
        faces, self.state.dice = self.state.dice.throw(rule, dice)
        self.seal()
        return faces

    def roll(
        self,
        rule: RuleId,
        dice: Dice,
        needs: Target | None,
        text: Wording,
        *,
        reroll: bool = False,
        **fields: Unpack[EventFields],
    ) -> Roll:
        """Roll against a target, or on a table if there is none, and record it."""
        faces = self.throw(rule, dice)
        if needs is None:
            roll = Roll(dice, faces)
        else:
            first: tuple[int, ...] = ()
            if reroll and not needs.met_by(sum(faces)):
                first, faces = faces, self.throw(rule, dice)
            chance = 1 - (1 - needs.chance(dice)) ** (2 if reroll else 1)
            roll = Roll(dice, faces, needs.met_by(sum(faces)), needs, chance, first)
        if isinstance(text, tuple):
            text = text[0] if roll else text[1]
        self.record(rule, text if isinstance(text, str) else text(roll), roll, fields)
        return roll

    def end(self, outcome: Outcome, *aftermath: Step[Any]) -> None:
        """End the battle at once. Only the aftermath's steps still run; a second call is idle."""
        if self.state.outcome is not None:
            return
        self.state.outcome = outcome
        self.state.phase = "result"
        self.state.steps[:] = reversed(aftermath)
        self.just_ended = True
        self.seal()
        self.tell(outcome.rule, outcome.reason, seat=outcome.winner, cue="end")


AnyReferee = Referee[Any, Any]
