"""Quick copying of pictures. The frames after a zoom have no time to ask for fresh memory."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor

import pygame
from pygame import Rect, Surface

_BAND = 128
"""About how many rows are scaled at a time, so that a small scratch surface will do."""
_scratch: dict[object, Surface] = {}


def blit_stretched(surface: Surface, picture: Surface, area: Rect) -> None:
    """Fill an area with a picture, scaled roughly."""
    if picture.size == area.size:
        surface.blit(picture, area)
    elif _can_replace(surface, picture, area):
        pygame.transform.scale(picture, area.size, surface.subsurface(area))
    elif seen := area.clip(surface.get_clip()):
        if seen != area:
            picture, area = _cropped(picture, area, seen)
        for part, band in _in_bands(picture, area):
            surface.blit(_in_scratch(part, band), band)


def _in_bands(picture: Surface, area: Rect) -> Iterator[tuple[Surface, Rect]]:
    if area.h <= _BAND:
        yield picture, area
        return
    (width, height), down = picture.size, area.h / picture.height
    for top, bottom in pairwise([*range(0, height, max(1, floor(_BAND / down))), height]):
        y = round(top * down)
        band = Rect(area.x, area.y + y, area.w, round(bottom * down) - y)
        if band:
            yield picture.subsurface(0, top, width, bottom - top), band


def _cropped(picture: Surface, area: Rect, seen: Rect) -> tuple[Surface, Rect]:
    """The whole pixels of a picture that are stretched over `seen`, and the area that they fill."""
    across, down = area.w / picture.width, area.h / picture.height
    seen = seen.move(-area.x, -area.y)
    left, top = floor(seen.left / across), floor(seen.top / down)
    part = Rect(left, top, ceil(seen.right / across) - left, ceil(seen.bottom / down) - top)
    part = part.clip(picture.get_rect())
    x, y = floor(part.left * across), floor(part.top * down)
    size = round(part.right * across) - x, round(part.bottom * down) - y
    return picture.subsurface(part), Rect((area.x + x, area.y + y), size)


def _kind(picture: Surface) -> object:
    return picture.get_bitsize(), picture.get_masks()


def _can_replace(surface: Surface, picture: Surface, area: Rect) -> bool:
    """Whether a blit would only copy its pixels, and all of them."""
    is_opaque = not picture.get_flags() & (pygame.SRCALPHA | pygame.SRCCOLORKEY)
    return is_opaque and _kind(picture) == _kind(surface) and surface.get_clip().contains(area)


def _in_scratch(picture: Surface, area: Rect) -> Surface:
    """The picture at the area's size, on a surface that the next one will use again."""
    kind = _kind(picture)
    width, height = _scratch[kind].size if kind in _scratch else (0, 0)
    if width < area.w or height < area.h:
        # With room to spare, since the next zoom will ask for more.
        size = max(width, 2 * area.w), max(height, area.h, _BAND)
        _scratch[kind] = Surface(size, picture.get_flags() & pygame.SRCALPHA, picture)
    return pygame.transform.scale(picture, area.size, _scratch[kind].subsurface((0, 0), area.size))
