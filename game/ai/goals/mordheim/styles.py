"""What sets the three levels apart."""

from dataclasses import dataclass

from game.ai.goals.eye import ERRORS
from game.ai.players import Level


@dataclass(frozen=True)
class Style:
    eye: float
    """The most by which he misjudges a range that may not be measured, as a share of it."""
    lapses: float = 0.0
    """The chance that he overlooks a charge, a run, a shot or an interception; and that one who
    is not run is not moved at all."""
    weighs_odds: bool = True
    """If not, he goes for whoever is nearest, and pays no heed to danger."""
    looks_ahead: bool = False
    """Whether he reckons with the enemy's next move, and with whoever may be lurking unseen."""
    uses_cover: bool = False
    """Whether, in choosing where to stand, he counts the cover for shots given and taken."""
    directions: int = 10
    """How many he tries for a step aside."""


STYLES: dict[Level, Style] = {
    "easy": Style(ERRORS["easy"], lapses=0.5, weighs_odds=False),
    "normal": Style(ERRORS["normal"]),
    "hard": Style(ERRORS["hard"], looks_ahead=True, uses_cover=True, directions=16),
}
