"""How a computer plays Mordheim. A scenario extends `Tactics` with its objective."""

from game.ai.goals.mordheim.goals import MordheimGoals
from game.ai.goals.mordheim.tactics import Errand, Tactics

__all__ = ["Errand", "MordheimGoals", "Tactics"]
