"""A map's picture files as pygame surfaces."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pygame
from PIL import Image
from pygame import Surface

from game.tiled.files import is_whole, version_of
from game.tiled.model import Cutting, TiledMap
from game.tiled.painter import Sheets, decoded

_BGRA = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
"""The byte order that pygame blends fastest."""
_STRIP = 64

_decoder = ThreadPoolExecutor(1)


class Surfaces:
    """Each file is decoded once. The surfaces are shared, so they are never drawn on.

    Pygame reads an ordinary picture with no copy, and lets another thread run meanwhile.
    Pillow reads the others, and tells of damage.
    """

    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        self._decoded: dict[Path, Surface] = {}
        self._coming: dict[Path, Future[Surface] | None] = {}

    def fetch(self, path: Path) -> None:
        """Start to decode a picture that will soon be wanted."""
        if path not in self._coming:
            ordinary = self._is_ordinary(path)
            self._coming[path] = _decoder.submit(pygame.image.load, path) if ordinary else None

    def cut(self, cutting: Cutting) -> Surface:
        if (sheet := self._decoded.get(cutting.path)) is None:
            sheet = self._decoded[cutting.path] = self._decode(cutting.path)
        if cutting.colour_key or not sheet.get_rect().contains(cutting.box):
            return surface_of(Sheets().cut(cutting))
        return sheet.subsurface(cutting.box)

    def _decode(self, path: Path) -> Surface:
        self.fetch(path)
        coming, self._coming[path] = self._coming[path], None
        if coming is not None:
            with suppress(pygame.error, OSError):
                surface = pygame.image.load(path) if coming.cancel() else coming.result()
                return with_alpha(surface) if surface.get_masks()[3] else surface
        return surface_of(decoded(path))

    def _is_ordinary(self, path: Path) -> bool:
        tiled = self._tiled
        if path not in tiled.versions:
            return True  # A fine picture, which was checked when it was found.
        unchanged = version_of(path) == tiled.versions[path]
        return path in tiled.true_colour and unchanged and is_whole(path)


def blank(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32, _BGRA)


def with_alpha(surface: Surface) -> Surface:
    return surface if surface.get_masks() == _BGRA else surface.convert(blank((1, 1)))


def surface_of(picture: Image.Image) -> Surface:
    """Strip by strip, since a map is large."""
    rgba = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    surface = blank(rgba.size)
    pixels = surface.get_buffer()
    for top in range(0, rgba.height, _STRIP):
        strip = rgba.crop((0, top, rgba.width, min(top + _STRIP, rgba.height)))
        pixels.write(strip.tobytes("raw", "BGRA"), top * surface.get_pitch())
    return surface
