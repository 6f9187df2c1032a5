"""The computer's play in the night market."""

from game.ai.goals.market.goals import MarketGoals

__all__ = ["MarketGoals"]
