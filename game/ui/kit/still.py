"""Panels that are not drawn again for as long as they cannot have changed."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui.kit.canvas import Canvas, Spot


class Still:
    """A panel that draws nothing outside its area. A key or a click always redraws it."""

    def __init__(self, *, floating: bool = False) -> None:
        """What a panel drew is still on the canvas; but one that floats needs a copy."""
        self._floating = floating
        self._of: object = None
        self._picture: tuple[pygame.Surface, pygame.Rect] | None = None
        self._spots: list[Spot] = []

    def draw(self, canvas: Canvas, area: FRect, of: object, draw: Callable[[], None]) -> None:
        """Call `draw` if `of`, which is all that the panel shows, has changed since the last
        frame, or if the pointer has moved over it. With None, call it anyway."""
        now = of, area, canvas.pointer if area.collidepoint(canvas.pointer) else None
        if of is not None and canvas.shows_last_frame and now == self._of:
            if self._picture is not None:
                canvas.surface.blit(*self._picture)
            canvas.spots += self._spots
            return
        before = len(canvas.spots)
        draw()
        self._of, self._spots = now, canvas.spots[before:]
        if self._floating:
            place = canvas.pixels(area).clip(canvas.surface.get_rect())
            self._picture = canvas.surface.subsurface(place).copy(), place
