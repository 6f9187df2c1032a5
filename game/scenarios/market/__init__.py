"""The Rice Harvest: a night raid on the storage vessels of a market."""

from game.scenarios.market.scenario import Market

__all__ = ["Market"]
