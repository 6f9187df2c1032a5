"""The merchant's house in the window."""

from game.ui.scenes.chests.scene import ChestsScene

__all__ = ["ChestsScene"]
