"""A word that something is done, which floats over any screen and goes by itself."""

from pygame import FRect

from game.ui.kit import text, theme
from game.ui.kit.canvas import Canvas

_SECONDS = 3.0
_WIDEST = 640
_RAISED = 156
"""Clear of the prompt and the legend at the foot of a table."""


class Toast:
    """It takes no click and no key, so play goes on beneath it."""

    def __init__(self) -> None:
        self.words = ""
        self._left = 0.0

    def show(self, words: str) -> None:
        self.words, self._left = words, _SECONDS

    def update(self, seconds: float) -> bool:
        """True if it has just gone."""
        self._left -= seconds
        gone = bool(self.words) and self._left <= 0
        if gone:
            self.words = ""
        return gone

    def draw(self, canvas: Canvas) -> None:
        room = min(_WIDEST, text.width(self.words, theme.READING) + 4)
        area = FRect(0, 0, round(room) + 66, 44)
        area.midbottom = canvas.area.centerx, canvas.area.bottom - _RAISED
        canvas.box(area, theme.INK, theme.GOOD, 22)
        canvas.icon("check", (area.left + 26, area.centery), 15, theme.GOOD)
        canvas.text(self.words, (area.left + 46, area.centery), theme.READING, room=room)
