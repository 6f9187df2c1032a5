"""What happened, as the log, the animations and the simulator's output all read it."""

from typing import TypedDict

from game.engine.dice import Roll
from game.engine.records import PieceId, Point, Record, RuleId, Seat


class Event(Record, frozen=True):
    """One thing that happened under one rule. Texts are plain: they never hold markup."""

    rule: RuleId
    text: str
    turn: int
    seat: Seat | None = None
    detail: str = ""
    """The log's second line. A roll without one shows its faces and the number needed."""
    roll: Roll | None = None
    amount: int | None = None
    piece: PieceId = ""
    path: tuple[Point, ...] = ()
    """Where `piece` went, from where it stood. A placement is a single point."""
    radius: float | None = None
    allowance: float | None = None
    removed: bool = False
    target: str = ""
    """The piece or terrain that was acted on."""
    cue: str = ""
    """What the window should animate: "shot", "blow", "blast" and so on."""
    seen_by: tuple[Seat, ...] | None = None
    """The seats that may know of it; everyone if None."""

    def known_to(self, seat: Seat | None) -> bool:
        return self.seen_by is None or seat in self.seen_by


class EventFields(TypedDict, total=False):
    """The optional fields of an event, for the referee's keyword arguments."""

    seat: Seat | None
    detail: str
    amount: int | None
    piece: PieceId
    path: tuple[Point, ...]
    radius: float | None
    allowance: float | None
    removed: bool
    target: str
    cue: str
    seen_by: tuple[Seat, ...] | None
