"""A game at one moment, and what one seat may know of it."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import msgspec

from game.engine.dice import DiceSource
from game.engine.records import PieceId, Record, RuleId, Seat, TerrainId, Value
from game.engine.steps import Step
from game.engine.terrain import Layout, Terrain
from game.engine.wording import encodable


class Piece(Record, frozen=True, kw_only=True):
    """What every game's warriors and ships have in common."""

    id: PieceId
    name: str
    seat: Seat | None
    """Who controls it now; nobody, for a thing that lies about."""
    art: str
    """The key of its emblem or silhouette in `assets/art/`."""


class Side(Record, frozen=True):
    name: str
    role: str
    roster: str = ""

    @classmethod
    def from_file(cls, name: str, role: str, roster: str) -> "Side":
        return cls(name, role, encodable(roster))


class Setup(Record, frozen=True):
    """What stays the same all game."""

    scenario: str
    sides: tuple[Side, ...]
    options: dict[str, Value]
    layout: Layout


class Secret(Record, frozen=True):
    """A hidden choice, such as a card laid face down."""

    value: Value
    seen_by: tuple[Seat, ...]


class Outcome(Record, frozen=True):
    """Who won (nobody, in a draw), under which rule, and why in one sentence."""

    winner: Seat | None
    rule: RuleId
    reason: str
    capped: bool = False
    """Whether the turn limit ended the game."""


P = TypeVar("P", bound=Piece)
F = TypeVar("F", bound=Record)


class Situation(msgspec.Struct, Generic[P, F], kw_only=True, forbid_unknown_fields=True):
    """The fields that a state and a view share. Every value in the containers is frozen."""

    setup: Setup
    pieces: dict[PieceId, P]
    terrain: Mapping[TerrainId, Terrain]
    """It seldom changes, so copies share it: it is replaced whole, and never edited."""
    facts: F
    """The game's and the scenario's own bookkeeping. All of it is public."""
    turn: int = 0
    """The full round, from 1; 0 during set-up."""
    seat: Seat = 0
    """Whose go it is. A pending reaction may belong to another seat."""
    phase: str = "setup"
    steps: list[Step[Any]] = []
    """What is still to run, next step last."""
    secrets: dict[str, Secret] = {}
    outcome: Outcome | None = None

    @property
    def over(self) -> bool:
        """Whether the battle and the rolls that follow it are all done."""
        return self.outcome is not None and not self.steps


class State(Situation[P, F], kw_only=True):
    """Everything about a game. Only a referee changes one, and only its own copy."""

    dice: DiceSource

    def copy(self) -> "State[P, F]":
        return msgspec.structs.replace(
            self,
            pieces=self.pieces.copy(),
            steps=self.steps.copy(),
            secrets=self.secrets.copy(),
        )


class View(Situation[P, F], kw_only=True):
    """What `viewer` may know; with no viewer, what everyone may. It has no dice to foresee."""

    terrain: dict[TerrainId, Terrain]
    """A view has a copy of its own."""
    viewer: Seat | None


AnyState = State[Any, Any]
AnyView = View[Any, Any]
