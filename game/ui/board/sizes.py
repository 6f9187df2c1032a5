"""Small pictures that are made afresh for each zoom, and what stands in for them until they are."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Concatenate, Generic, ParamSpec

import pygame
from pygame import Surface

Look = ParamSpec("Look")


class Sizes(Generic[Look]):
    """A function that draws a picture at a size in pixels, with its latest answers."""

    def __init__(self, make: Callable[Concatenate[int, Look], Surface], most: int) -> None:
        self._make, self._most = make, most
        self._kept: dict[tuple[int, object], Surface] = {}
        """Oldest first."""
        self._latest: dict[object, int] = {}
        """The size at which each look was last asked for."""

    def __call__(self, pixels: int, /, *look: Look.args, **named: Look.kwargs) -> Surface:
        key = pixels, (look, *named.items())
        is_kept = key in self._kept
        self._kept[key] = self._kept.pop(key) if is_kept else self._make(pixels, *look, **named)
        self._latest[key[1]] = pixels
        if len(self._kept) > self._most:
            size, dropped = oldest = next(iter(self._kept))
            del self._kept[oldest]
            if self._latest[dropped] == size:
                del self._latest[dropped]
        return self._kept[key]

    def or_scaled(
        self, may_make: Callable[[], bool], pixels: int, /, *look: Look.args, **named: Look.kwargs
    ) -> Surface:
        """The picture; or, while a new one may not be made, the last size scaled to this."""
        alike = look, *named.items()
        if (pixels, alike) in self._kept or alike not in self._latest or may_make():
            return self(pixels, *look, **named)
        size = self._latest[alike]
        return _scaled(self._kept[size, alike], pixels / size)


def in_sizes(most: int) -> Callable[[Callable[Concatenate[int, Look], Surface]], Sizes[Look]]:
    """Decorates such a function, and keeps so many pictures."""
    return partial(Sizes, most=most)


@lru_cache(maxsize=48)
def _scaled(picture: Surface, factor: float) -> Surface:
    """To even sides, so that its middle stays on the same pixel."""
    return pygame.transform.smoothscale(
        picture, [2 * round(it * factor / 2) for it in picture.size]
    )
