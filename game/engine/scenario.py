"""What a scenario tells the engine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from game.engine.options import Setting
from game.engine.records import Seat, Value
from game.engine.referee import AnyReferee
from game.engine.state import AnyState, AnyView, Outcome, Piece

R = TypeVar("R", bound=AnyReferee)


@dataclass(frozen=True)
class Request:
    """A game as a player asks for it. The engine fills in every default before `muster`."""

    seats: int = 0
    seed: int = 0
    map: Path | None = None
    """A player's own map; otherwise the scenario's."""
    rosters: tuple[str, ...] = ()
    """A shipped roster's name, or a file's path, for each seat."""
    options: Mapping[str, Value] = field(default_factory=dict)


class Objective(Struct, frozen=True):
    """The top bar's two short lines: what to do, and how it stands."""

    goal: str
    status: str


class Section(Struct, frozen=True):
    """Part of the result sheet: rows of a name and what became of it."""

    title: str
    rows: tuple[tuple[str, str], ...]
    seat: Seat | None = None


class Scenario(ABC, Generic[R]):
    """A scenario on top of its game's rules, whose referee is `R`. It keeps no state."""

    id: ClassVar[str]
    title: ClassVar[str]
    place: ClassVar[str]
    game: ClassVar[str]
    """The game's name as printed: "Mordheim"."""
    summary: ClassVar[str]
    """The goal, in a sentence or two for someone who has never played."""
    special_rules: ClassVar[tuple[str, ...]] = ()
    """The rule ids that a briefing shows, most important first."""
    roles: ClassVar[tuple[str, ...]]
    """The name of each possible seat, in order."""
    fewest_seats: ClassVar[int] = 2
    default_seats: ClassVar[int] = 2
    default_rosters: ClassVar[tuple[str, ...]] = ()
    settings: ClassVar[tuple[Setting, ...]] = ()
    phases: ClassVar[Mapping[str, str]]
    """A turn's phases, in order, with their labels; "setup" and "result" are understood."""

    terrain_kinds: ClassVar[tuple[str, ...]] = ()
    """The map classes that its rules give an effect. Those on its own map need not be listed."""

    departures: ClassVar[tuple[str, ...]] = ()
    """The rules that take a piece off the table without its being a loss."""

    piece_type: ClassVar[Any]
    """The class of its pieces, or a union of tagged classes."""
    facts_type: ClassVar[Any]
    packages: ClassVar[tuple[str, ...]]
    """The packages whose steps and actions a save of it may hold."""

    @abstractmethod
    def map_name(self, seats: int) -> str:
        """The shipped map's file name in `maps/`."""

    @abstractmethod
    def muster(self, request: Request) -> AnyState:
        """Read the map and rosters: the map's terrain standing, no piece placed, no step pushed."""

    @abstractmethod
    def referee(self, state: AnyState) -> R:
        """The game's referee for this state, with this scenario's rules attached."""

    @abstractmethod
    def begin(self, referee: R, /) -> None:
        """Push the steps of set-up and of the first turn."""

    @abstractmethod
    def resume(self, referee: R, /) -> None:
        """Push the steps that play on from the state's turn, seat and phase. Raise a `Refusal`
        if the position could not arise."""

    @abstractmethod
    def objective(self, view: AnyView) -> Objective: ...

    def roster_choices(self, seat: Seat) -> tuple[str, ...]:
        """The shipped rosters that this seat may field."""
        return self.default_rosters[seat : seat + 1]

    def as_seen(self, state: AnyState, piece: Any, viewer: Seat | None) -> Piece | None:
        """A piece as this seat knows it, or None if the seat knows nothing of it."""
        seen: Piece = piece
        return seen

    def holds_secrets(self, state: AnyState) -> bool:
        """Whether a shared screen must be covered when the go passes to another person."""
        return False

    def guess(self, referee: R, rng: Random, /) -> None:
        """Fill in, in a state imagined from a view, a plausible version of what it leaves out."""

    def contenders(self, referee: R, /) -> tuple[Seat, ...]:
        """The seats still in the game."""
        return tuple(referee.seats)

    def hopefuls(self, referee: R, /) -> tuple[Seat, ...]:
        """The seats that must agree to a draw: those, and any that has left but stands to win."""
        return self.contenders(referee)

    def finish(self, referee: R, outcome: Outcome, /) -> None:
        """End the battle, with whatever rolls follow it."""
        referee.end(outcome)

    def concede(self, referee: R, seat: Seat, /) -> None:
        """Take a seat out of the game. Scenarios for more than two override this."""
        (winner,) = (other for other in referee.seats if other != seat)
        reason = f"{referee.side_name(seat)} conceded, so the game goes to "
        self.finish(
            referee, Outcome(winner, "play.concede", f"{reason}{referee.side_name(winner)}")
        )

    def ending(self, referee: R, outcome: Outcome, /) -> str:
        """How a game ended, in a few words that like games share. Without them, the balance lab
        gives the rule."""
        return ""

    def result_sheet(self, view: AnyView) -> tuple[Section, ...]:
        """What each side takes away from a finished game."""
        return ()


AnyScenario = Scenario[Any]
