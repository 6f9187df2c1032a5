"""The computer player for the freighter escort, on either side."""

from game.ai.goals.freighter.goals import FreighterGoals

__all__ = ["FreighterGoals"]
