"""How a distance looks, for the answers that are suggested before it may be measured."""

from random import Random

from game.rules.alkemy.miniatures import Miniature

EYE = 0.1
"""The share of a distance by which it may be misjudged, as it is by the computer."""


def stretch(one: Miniature, other: Miniature) -> float:
    """The factor by which it looks longer than it is, for as long as both stay where they are."""
    return 1 + Random(str((one.centre, other.centre))).uniform(-EYE, EYE)
