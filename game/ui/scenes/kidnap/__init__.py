"""The desert camp in the window."""

from game.ui.scenes.kidnap.scene import KidnapScene

__all__ = ["KidnapScene"]
