"""Quick copying of pictures. The frames after a zoom have no time to ask for fresh memory."""

import pygame
from pygame import Rect, Surface

_scratch: dict[object, Surface] = {}


def blit_stretched(surface: Surface, picture: Surface, area: Rect) -> None:
    """Fill an area with a picture. One of another size goes by way of a surface that is reused."""
    if picture.size == area.size:
        surface.blit(picture, area)
        return
    kind = picture.get_bitsize(), picture.get_masks()
    width, height = _scratch[kind].size if kind in _scratch else (0, 0)
    if width < area.w or height < area.h:
        size = max(width, area.w), max(height, area.h)
        _scratch[kind] = Surface(size, picture.get_flags() & pygame.SRCALPHA, picture)
    part = _scratch[kind].subsurface((0, 0), area.size)
    surface.blit(pygame.transform.scale(picture, area.size, part), area)


def blank_like(tile: Surface, side: int) -> Surface:
    """A square whose rows are no multiple of 16 bytes. SDL copies rows that are, if they land on
    such a boundary, past the processor's cache, and for a tile that takes five times as long."""
    room = Surface((side | 1, side), tile.get_flags() & pygame.SRCALPHA, tile)
    return room.subsurface(0, 0, side, side)
