"""The night market in the window."""

from game.ui.scenes.market.scene import MarketScene

__all__ = ["MarketScene"]
