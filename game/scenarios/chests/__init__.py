"""The trapped chests: two to six warbands race for ten chests in a merchant's house."""

from game.scenarios.chests.scenario import Chests

__all__ = ["Chests"]
