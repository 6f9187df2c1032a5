"""Judging distances by eye, where the rules forbid measuring."""

from game.ai.players import Level
from game.rules.eye import EYE

ERRORS: dict[Level, float] = {"easy": 0.25, "normal": EYE, "hard": EYE}
"""The most by which each level misjudges a distance, as a share of it."""


def chance_within(judged: float, limit: float, error: float) -> float:
    """How likely a distance is to be within a limit, given how it looks. A beginner trusts his
    eye as much as the others do theirs."""
    doubt = judged * min(error, EYE)
    if doubt <= 0:
        return float(judged <= limit)
    return min(max(0.5 + (limit - judged) / (2 * doubt), 0.0), 1.0)
