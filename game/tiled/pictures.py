"""A map's artwork as pygame surfaces. None of it needs a display."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import pygame

from game.engine.errors import blaming
from game.tiled.artwork import Artwork
from game.tiled.fine import FINE, doubled, fine_cutting, fine_placing
from game.tiled.loader import read_map
from game.tiled.model import Cutting, Layer
from game.tiled.placings import Placer
from game.tiled.settings import pixels_per_inch, settings_of
from game.tiled.surfaces import surface_of, surfaces_for, with_alpha


class MapPictures:
    """The window draws the ground, then each piece of terrain, then whatever is overhead.

    If `fine`, the table is twice as large, and so is whatever the map has fine pictures for.
    """

    def __init__(self, path: Path, *, fine: bool = False) -> None:
        self.map, self._fine = read_map(path), fine
        self.table = doubled(self.map.table) if fine else self.map.table
        with blaming(path):
            self.properties = settings_of(self.map.properties)
            self.pixels_per_inch = pixels_per_inch(self.map) * (FINE if fine else 1)
        self._surfaces = surfaces_for(self.map)
        self._tiles: dict[str, pygame.Surface] = {}
        layers = [layer for layer in self.map.layers if layer.visible]
        holding = [i for i, layer in enumerate(layers) if _shows_terrain(layer)]
        split = holding[-1] + 1 if holding else len(layers)
        self._layers_below, self._layers_above = layers[:split], layers[split:]

    @cached_property
    def below(self) -> Artwork:
        """The table with no terrain on it, over the map's background colour."""
        return self._artwork(self._layers_below, self.map.background)

    @cached_property
    def above(self) -> Artwork | None:
        """The artwork in the layers above all terrain, if there is any."""
        layers = self._layers_above
        return self._artwork(layers) if any(map(_has_artwork, layers)) else None

    def ground(self) -> pygame.Surface:
        """All that is below the terrain, as one picture. Drawn afresh."""
        return self.below.whole()

    def fetch(self, art: str) -> None:
        """Start to decode a tile's picture, which will soon be wanted."""
        self._surfaces.fetch(self._cutting(art).path)

    def tile(self, art: str) -> pygame.Surface | None:
        """The picture with this `Terrain.art` key, at its own size. It is shared."""
        if art not in self._tiles and art in self.map.tiles:
            with blaming(self.map.path):
                self._tiles[art] = with_alpha(self._surfaces.cut(self._cutting(art)))
        return self._tiles.get(art)

    def whole(self, milliseconds: int = 0) -> pygame.Surface:
        """All the visible artwork as Tiled exports it, that far into any tile animations."""
        from game.tiled.painter import paint_whole

        with blaming(self.map.path):
            return surface_of(paint_whole(self.map, milliseconds))

    def _artwork(self, layers: Sequence[Layer], background: str = "") -> Artwork:
        table = self.map.table
        placings = list(Placer(self.map, table, with_terrain=False).placings(layers))
        if self._fine and any(fine_placing(it).source != it.source for it in placings):
            table, placings = self.table, [*map(fine_placing, placings)]
        return Artwork(self.map.path, table, self._surfaces, placings, background)

    def _cutting(self, art: str) -> Cutting:
        cutting = self.map.tiles[art].showing(0)
        return fine_cutting(cutting) if self._fine else cutting


def _shows_terrain(layer: Layer) -> bool:
    return any(it.visible and it.stamp and it.is_terrain for it in layer.objects)


def _has_artwork(layer: Layer) -> bool:
    drawn = (it.visible and (it.stamp or it.text) for it in layer.objects)
    return bool(layer.cells or layer.picture or any(drawn))
