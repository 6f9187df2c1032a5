"""A picture of some panels, shown in their place for as long as they cannot have changed."""

from collections.abc import Callable, Iterable

import pygame
from pygame import FRect

from game.ui.kit.canvas import Canvas, Spot


class Still:
    def __init__(self) -> None:
        self._of: object = None
        self._pictures: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._spots: list[Spot] = []

    def draw(
        self, canvas: Canvas, of: object, areas: Iterable[FRect], draw: Callable[[], None]
    ) -> None:
        """Call `draw`, which covers the areas, unless `of` is what it was the last time."""
        if of == self._of:
            canvas.surface.blits(self._pictures, doreturn=False)
            canvas.spots += self._spots
            return
        before = len(canvas.spots)
        draw()
        places = [canvas.pixels(it).clip(canvas.surface.get_rect()) for it in areas]
        self._pictures = [(canvas.surface.subsurface(it).copy(), it) for it in places]
        self._of, self._spots = of, canvas.spots[before:]

    def forget(self) -> None:
        self._of, self._pictures, self._spots = None, [], []
