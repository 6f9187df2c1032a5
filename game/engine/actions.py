"""The answers that every game shares, and the decisions that ask for them."""

from typing import Literal

from msgspec import Struct

from game.engine.records import PieceId, Point, Record, RuleId, Seat


class Action(Record, frozen=True, tag_field="do"):
    """A player's answer. Each kind has a permanent dotted tag: `tag="mordheim.charge"`."""


class Choose(Action, frozen=True, tag="play.choose"):
    option: str


class Pick(Action, frozen=True, tag="play.pick"):
    piece: PieceId


class Move(Action, frozen=True, tag="play.move"):
    """Move a piece along a polyline that starts where it stands."""

    piece: PieceId
    path: tuple[Point, ...]


class Count(Action, frozen=True, tag="play.count"):
    number: float


class Done(Action, frozen=True, tag="play.done"):
    """End the phase, pass, or decline."""


class Concede(Action, frozen=True, tag="play.concede"):
    """Open to any seat at any decision."""

    seat: Seat


class OfferDraw(Action, frozen=True, tag="play.offer-draw"):
    """Open to any seat at any decision."""

    seat: Seat


class Option(Struct, frozen=True):
    """An answer that can be put on a button. List the usual one first."""

    label: str
    action: Action
    hint: str = ""


class Decision(Struct, frozen=True):
    """A question for one seat.

    The window can put any decision by its `kind` alone: "option" takes one of `options`; "piece"
    also takes a `Pick` of one of `pieces`, "path" a `Move` of one, and "number" a `Count` within
    `bounds`. A scene may offer its game's own actions besides.
    """

    seat: Seat
    rule: RuleId
    prompt: str
    kind: Literal["option", "piece", "path", "number"] = "option"
    options: tuple[Option, ...] = ()
    pieces: tuple[PieceId, ...] = ()
    """The pieces that can still act, be picked, or that the question is about."""
    bounds: tuple[float, float] = (0, 0)
    secret: bool = False
    """The answer must be given unseen, and is asked for even when there is only one."""
    reaction: bool = False
    """It interrupts another seat's go: at a shared screen it is put on the public view."""
