"""How the freighter escort looks and is played."""

from game.ui.scenes.freighter.scene import FreighterScene

__all__ = ["FreighterScene"]
