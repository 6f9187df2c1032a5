"""Panels that are not drawn again for as long as they cannot have changed."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui.kit.canvas import Canvas, Spot


class Still:
    def __init__(self) -> None:
        self._of: object = None
        self._picture: tuple[pygame.Surface, pygame.Rect] | None = None
        self._spots: list[Spot] = []

    def draw(
        self,
        canvas: Canvas,
        of: object,
        draw: Callable[[], None],
        *,
        at_rest: bool,
        floating: FRect | None = None,
    ) -> None:
        """Call `draw`, unless it is at rest and `of` is what it was in the last frame. What it
        drew then is still on the canvas; but if it floats over the board, it needs a copy."""
        if at_rest and canvas.shows_last_frame and of == self._of:
            if self._picture is not None:
                canvas.surface.blit(*self._picture)
            canvas.spots += self._spots
            return
        before = len(canvas.spots)
        draw()
        self._of, self._spots = of, canvas.spots[before:]
        if floating is not None:
            place = canvas.pixels(floating).clip(canvas.surface.get_rect())
            self._picture = canvas.surface.subsurface(place).copy(), place
