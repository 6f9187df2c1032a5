"""Who should hold which vessel when the next turn begins."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.records import PieceId, TerrainId
from game.rules.alkemy.miniatures import Miniature

HOLDING = 1.8
"""Standing at a vessel when the next turn begins."""
IN_COMBAT = 0.6
"""The part of a place's worth that is left to one who is tied down there."""
_SHARED = 0.35
"""The part that is left where a friend is there already."""
_PER_WALK, _NOT_THERE = 0.55, 0.25
"""What it costs to begin a turn one walk away, and to be away at all."""


class Claim(NamedTuple):
    worth: float
    piece: PieceId
    vessel: TerrainId


def cost_of_distance(miniature: Miniature, walk: float) -> float:
    return _PER_WALK * walk / miniature.profile.walk + _NOT_THERE * (walk > 0)


def claim(miniature: Miniature, vessel: TerrainId, walk: float) -> Claim:
    worth = max(HOLDING - cost_of_distance(miniature, walk), 0.0)
    return Claim(worth * IN_COMBAT if miniature.foes else worth, miniature.id, vessel)


def shares(claims: Iterable[Claim], piece: PieceId) -> dict[TerrainId, float]:
    """The part of each vessel's worth that a miniature adds by taking it over from its friends.

    Its own place plays no part. Otherwise a step toward one vessel could make it the keeper of
    another, and it would turn back.
    """
    theirs = sorted((it for it in claims if it.worth and it.piece != piece), reverse=True)
    kept = _paired(theirs)
    whole = sum(kept.values())
    lost = {
        vessel: whole - sum(_paired(it for it in theirs if it.vessel != vessel).values())
        for vessel in kept
    }
    return {vessel: min(max(1 - it / HOLDING, _SHARED), 1.0) for vessel, it in lost.items()}


def _paired(claims: Iterable[Claim]) -> dict[TerrainId, float]:
    """The worth of each vessel that is held, if the claims are granted in order, one apiece."""
    kept: dict[TerrainId, float] = {}
    busy: set[PieceId] = set()
    for worth, piece, vessel in claims:
        if vessel not in kept and piece not in busy:
            kept[vessel] = worth
            busy.add(piece)
    return kept
