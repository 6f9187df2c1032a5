"""Quick copying of pictures. The frames after a zoom have no time to ask for fresh memory."""

import pygame
from pygame import Rect, Surface

_scratch: dict[object, Surface] = {}


def blit_stretched(surface: Surface, picture: Surface, area: Rect) -> None:
    """Fill an area with a picture, scaled roughly."""
    if picture.size == area.size:
        surface.blit(picture, area)
    elif _can_replace(surface, picture, area):
        pygame.transform.scale(picture, area.size, surface.subsurface(area))
    else:
        surface.blit(_in_scratch(picture, area), area)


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
        size = max(width, area.w), max(height, area.h)
        _scratch[kind] = Surface(size, picture.get_flags() & pygame.SRCALPHA, picture)
    return pygame.transform.scale(picture, area.size, _scratch[kind].subsurface((0, 0), area.size))


def blank_like(tile: Surface, side: int) -> Surface:
    """A square whose rows are no multiple of 16 bytes. SDL copies rows that are, if they land on
    such a boundary, past the processor's cache, and for a tile that takes five times as long."""
    room = Surface((side | 1, side), tile.get_flags() & pygame.SRCALPHA, tile)
    return room.subsurface(0, 0, side, side)
