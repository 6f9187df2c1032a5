"""A map's picture files as pygame surfaces."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from game.tiled.background import Fetchable
from game.tiled.files import is_whole, version_of
from game.tiled.model import Cutting, TiledMap

if TYPE_CHECKING:
    from PIL.Image import Image

_BGRA = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
"""The byte order that pygame blends fastest."""
_STRIP = 64


class Surfaces:
    """Each file is decoded once. The surfaces are shared, so they are never drawn on.

    Pygame reads an ordinary picture with no copy, and lets another thread run meanwhile.
    Pillow, which is imported only then, reads the others and tells of damage.
    """

    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        self._decoded: dict[Path, Surface] = {}
        self._load: Fetchable[Path, Surface] = Fetchable(pygame.image.load)
        self._asked_for: set[Path] = set()

    def fetch(self, path: Path) -> None:
        """Start to decode a picture that will soon be wanted."""
        if path not in self._asked_for:
            self._asked_for.add(path)
            if self._is_ordinary(path):
                self._load.fetch(path)

    def cut(self, cutting: Cutting) -> Surface:
        if (sheet := self._decoded.get(cutting.path)) is None:
            sheet = self._decoded[cutting.path] = self._decode(cutting.path)
        if cutting.colour_key or not sheet.get_rect().contains(cutting.box):
            from game.tiled.painter import Sheets

            return surface_of(Sheets().cut(cutting))
        return sheet.subsurface(cutting.box)

    def _decode(self, path: Path) -> Surface:
        self._asked_for.add(path)
        if self._is_ordinary(path):
            with suppress(pygame.error, OSError):
                surface = self._load(path)
                return with_alpha(surface) if surface.get_masks()[3] else surface
        from game.tiled.painter import decoded

        return surface_of(decoded(path))

    def _is_ordinary(self, path: Path) -> bool:
        tiled = self._tiled
        if path not in tiled.versions:
            return True  # A fine picture, which was checked when it was found.
        unchanged = version_of(path) == tiled.versions[path]
        return path in tiled.true_colour and unchanged and is_whole(path)


_fetched: dict[TiledMap, Surfaces] = {}


def fetch_all(tiled: TiledMap) -> None:
    """Start to decode a map's pictures, the longest file first, for whoever next draws it."""
    surfaces = _fetched[tiled] = Surfaces(tiled)
    for path in sorted(tiled.true_colour, key=lambda it: -tiled.versions[it][1]):
        surfaces.fetch(path)


def surfaces_for(tiled: TiledMap) -> Surfaces:
    return _fetched.pop(tiled, None) or Surfaces(tiled)


def blank(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32, _BGRA)


def with_alpha(surface: Surface) -> Surface:
    return surface if surface.get_masks() == _BGRA else surface.convert(blank((1, 1)))


def surface_of(picture: "Image") -> Surface:
    """Strip by strip, since a map is large."""
    rgba = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    surface = blank(rgba.size)
    pixels = surface.get_buffer()
    for top in range(0, rgba.height, _STRIP):
        strip = rgba.crop((0, top, rgba.width, min(top + _STRIP, rgba.height)))
        pixels.write(strip.tobytes("raw", "BGRA"), top * surface.get_pitch())
    return surface
