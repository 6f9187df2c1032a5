"""The bookkeeping that every Mordheim battle shares. A scenario extends it."""

from typing import TypeAlias

from game.engine.records import Point, Record, Seat

Area: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, in inches."""


class Line(Record, frozen=True):
    """One row of the result sheet."""

    seat: Seat
    heading: str
    name: str
    text: str


class Facts(Record, frozen=True, kw_only=True):
    first_seat: Seat = 0
    routed: tuple[Seat, ...] = ()
    charges_over: bool = False
    """Whether this movement phase has gone on to its compulsory and ordinary moves."""
    zones: dict[Seat, Area] = {}
    """Where each warband deploys."""
    report: tuple[Line, ...] = ()


def middle_of(area: Area) -> Point:
    left, top, right, bottom = area
    return (left + right) / 2, (top + bottom) / 2
