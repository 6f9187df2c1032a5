"""Painted pictures from `assets/art/`, cut to the size they are shown at."""

from functools import lru_cache

import pygame

from game.resources import ASSETS
from game.tiled.background import Fetchable
from game.ui.kit import svg, theme


@Fetchable
def _decoded(name: str) -> pygame.Surface | None:
    path = ASSETS / "art" / name
    return pygame.image.load(path) if path.is_file() else None


def fetch(name: str) -> None:
    """Start to decode a picture that will soon be shown for the first time."""
    _decoded.fetch(name)


def blank_like(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """A surface whose rows are no multiple of 16 bytes. SDL copies rows that are, if they land on
    such a boundary, past the processor's cache. For a tile that takes five times as long, and
    whatever is blended over the copy takes three times."""
    flags = picture.get_flags() & pygame.SRCALPHA
    return pygame.Surface((size[0] | 1, size[1]), flags, picture).subsurface((0, 0), size)


@lru_cache(maxsize=8)
def covering(name: str, size: tuple[int, int], corner: int = 0) -> pygame.Surface:
    """The picture, enlarged and cropped to fill the size. A scenario may ship none."""
    picture = blank_like(pygame.Surface((1, 1), pygame.SRCALPHA if corner else 0, 32), size)
    picture.fill(theme.RAISED)
    if (source := _decoded(name)) is not None:
        source = svg.for_blitting(source) if source.get_masks()[3] else source.convert(picture)
        crop = pygame.Rect((0, 0), size).fit(source.get_rect())
        picture.blit(pygame.transform.smoothscale(source.subsurface(crop), size))
    if corner:
        outline = svg.draw(svg.rect((0, 0, *size), corner, svg.paint(theme.WHITE)), size)
        picture.blit(outline, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def shadow_of(picture: pygame.Surface, blur: int, opacity: float) -> pygame.Surface:
    """The picture's silhouette, softened, on a surface `2 * blur` larger on every side."""
    size = (picture.width + 4 * blur, picture.height + 4 * blur)
    padded = pygame.Surface(size, pygame.SRCALPHA)
    padded.blit(picture, (2 * blur, 2 * blur))
    shrunk = max(2, blur // 2)
    small = pygame.transform.smoothscale(padded, [max(1, it // shrunk) for it in size])
    small.fill((0, 0, 0, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    small.fill((38, 16, 22, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return pygame.transform.smoothscale(
        pygame.transform.box_blur(small, max(1, blur // shrunk)), size
    )


def ghostly(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = picture.copy()
    copy.set_alpha(round(255 * min(max(opacity, 0), 1)))
    return copy
