"""A map's artwork as pygame surfaces. None of it needs a display."""

from collections.abc import Sequence
from pathlib import Path

import pygame
from PIL import Image

from game.engine.errors import blaming
from game.tiled.loader import read_map
from game.tiled.model import Layer
from game.tiled.painter import Painter, Sheets
from game.tiled.settings import pixels_per_inch, settings_of

_BGRA = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
_STRIP = 64


class MapPictures:
    """The window draws the ground, then each piece of terrain, then whatever is overhead."""

    def __init__(self, path: Path) -> None:
        self.map = read_map(path)
        with blaming(path):
            self.properties = settings_of(self.map.properties)
            self.pixels_per_inch = pixels_per_inch(self.map)
        self._sheets = Sheets()
        self._tiles: dict[str, pygame.Surface] = {}
        layers = [layer for layer in self.map.layers if layer.visible]
        holding = [i for i, layer in enumerate(layers) if _shows_terrain(layer)]
        split = holding[-1] + 1 if holding else len(layers)
        self._below, self._above = layers[:split], layers[split:]

    def ground(self) -> pygame.Surface:
        """The table with no terrain on it, over the map's background colour. Drawn afresh."""
        return self._scenery(self._below, self.map.background)

    def overhead(self) -> pygame.Surface | None:
        """The artwork in the layers above all terrain, if there is any. Drawn afresh."""
        return self._scenery(self._above) if any(map(_has_artwork, self._above)) else None

    def tile(self, art: str) -> pygame.Surface | None:
        """The picture with this `Terrain.art` key, at its own size. It is shared."""
        if art not in self._tiles and (tile := self.map.tiles.get(art)):
            with blaming(self.map.path):
                self._tiles[art] = _surface(self._sheets.cut(tile.showing(0)))
        return self._tiles.get(art)

    def whole(self, milliseconds: int = 0) -> pygame.Surface:
        """All the visible artwork as Tiled exports it, that far into any tile animations."""
        painter = Painter(self.map, self._sheets, self.map.canvas, False, True, milliseconds)
        with blaming(self.map.path):
            return _surface(painter.paint(self.map.layers))

    def _scenery(self, layers: Sequence[Layer], background: str = "") -> pygame.Surface:
        # Sheets of its own, so that the large ground pictures are not kept once they are drawn.
        painter = Painter(self.map, Sheets(), self.map.table, smooth=True, with_terrain=False)
        with blaming(self.map.path):
            return _surface(painter.paint(layers, background))


def _shows_terrain(layer: Layer) -> bool:
    return any(it.visible and it.stamp and it.is_terrain for it in layer.objects)


def _has_artwork(layer: Layer) -> bool:
    drawn = (it.visible and (it.stamp or it.text) for it in layer.objects)
    return bool(layer.cells or layer.picture or any(drawn))


def _surface(picture: Image.Image) -> pygame.Surface:
    """In the byte order that pygame blits fastest. Strip by strip, since a ground is large."""
    rgba = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    surface = pygame.Surface(rgba.size, pygame.SRCALPHA, 32, _BGRA)
    pixels = surface.get_buffer()
    for top in range(0, rgba.height, _STRIP):
        strip = rgba.crop((0, top, rgba.width, min(top + _STRIP, rgba.height)))
        pixels.write(strip.tobytes("raw", "BGRA"), top * surface.get_pitch())
    return surface
