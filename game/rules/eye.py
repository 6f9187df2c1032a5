"""How a distance looks, for the answers that are suggested before it may be measured."""

from random import Random

from game.board.bases import Base

EYE = 0.1
"""The share of a distance by which it may be misjudged, here and by the computer."""


def stretch(one: Base, other: Base) -> float:
    """The factor by which it looks longer than it is, for as long as both stay where they are."""
    return 1 + Random(str((one.centre, other.centre))).uniform(-EYE, EYE)
