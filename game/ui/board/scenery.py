"""The ground and the terrain standing on it, baked into square tiles and scaled to the zoom."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import ceil
from pathlib import Path

import pygame

from game.board.shapes import outline
from game.engine.records import TerrainId
from game.engine.terrain import Layout, Terrain
from game.tiled.pictures import MapPictures
from game.ui.board.bakery import RIM, TILE, Bakery, sprite
from game.ui.board.light import light_map
from game.ui.board.overlay import Cell, cells
from game.ui.board.pen import Pen, rings_of
from game.ui.board.tiles import ScaledTiles

SURROUND, NIGHT = "#17130F", "#0B0F1A"


class Scenery:
    """Draws a map. When terrain changes, only the tiles that it touches are baked again."""

    def __init__(self, map_path: Path, layout: Layout) -> None:
        self.pictures = MapPictures(map_path)
        self.layout = layout
        self._bakery = Bakery(self.pictures, max(1, round(self.pictures.pixels_per_inch)))
        self._terrain: dict[TerrainId, Terrain] = {}
        self._walls: list[Terrain] | None = None
        self._baked: dict[Cell, pygame.Surface] = {}
        self._scaled = ScaledTiles(TILE)

    @property
    def is_night(self) -> bool:
        return bool(self.pictures.properties.get("ambient"))

    def draw(self, pen: Pen, terrain: Mapping[TerrainId, Terrain]) -> None:
        self._follow(terrain)
        surface, zoom, origin = pen.canvas.surface, pen.camera.zoom, pen.camera.origin
        table = pygame.Rect(origin, (self.layout.width * zoom, self.layout.height * zoom))
        visible = surface.get_clip()
        if not table.contains(visible):
            for band in _around(table.clip(visible), visible):
                surface.fill(NIGHT if self.is_night else SURROUND, band)
            for inches, colour in ((0.9, "#0E0B08"), (0.7, RIM), (0.12, "#8A7040")):
                rim = table.inflate(2 * pen.px(inches), 2 * pen.px(inches))
                pygame.draw.rect(surface, colour, rim, pen.px(inches) + 1, pen.px(inches / 2))
        surface.set_clip(visible.clip(table))
        seen = visible.clip(table).move(-origin[0], -origin[1])
        self._scaled.draw(pen, seen, partial(self._fitted, zoom))
        surface.set_clip(visible)

    def bake_ahead(self) -> Iterator[None]:
        """Bake the tiles that have not been in view, a few at each step."""
        table = pygame.Rect(0, 0, ceil(self.layout.width), ceil(self.layout.height))
        for number, cell in enumerate(cells(table, TILE)):
            self._source(cell)
            if number % 8 == 0:
                yield

    def sprite(self, terrain: Terrain, zoom: float) -> pygame.Surface | None:
        """A piece of terrain's picture as it stands, at so many pixels per inch."""
        picture = sprite(self.pictures, terrain, zoom)
        return picture and picture.copy()

    def _follow(self, terrain: Mapping[TerrainId, Terrain]) -> None:
        if terrain == self._terrain and self._walls is not None:
            return
        self._terrain = dict(terrain)
        self._forget(self._bakery.follow(terrain))
        self._relight([it for it in terrain.values() if it.kind == "wall"])

    def _relight(self, walls: list[Terrain]) -> None:
        if walls != self._walls and (ambient := self.pictures.properties.get("ambient")):
            lamps = [zone for zone in self.layout.zones if zone.kind == "lamp"]
            outlines = [ring[:-1] for wall in walls for ring in rings_of(outline(wall))]
            size = (self.layout.width, self.layout.height)
            self._bakery.light = light_map(size, str(ambient), lamps, outlines)
            self._forget(set(self._baked))
        self._walls = walls

    def _forget(self, stale: set[Cell]) -> None:
        self._baked = {cell: it for cell, it in self._baked.items() if cell not in stale}
        self._scaled.forget(stale)

    def _source(self, cell: Cell) -> pygame.Surface:
        if cell not in self._baked:
            self._baked[cell] = self._bakery.bake(cell)
        return self._baked[cell]

    def _fitted(self, zoom: int, cell: Cell) -> pygame.Surface:
        """A baked tile, with its extra pixel only if it is to be enlarged."""
        source = self._source(cell)
        if zoom > self._bakery.inch:
            return source
        return source.subsurface(0, 0, source.width - 1, source.height - 1)


def _around(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """What is left of one area round another."""
    if not inner:
        return [outer]
    return [
        pygame.Rect(outer.left, outer.top, outer.w, inner.top - outer.top),
        pygame.Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.left, inner.top, inner.left - outer.left, inner.h),
        pygame.Rect(inner.right, inner.top, outer.right - inner.right, inner.h),
    ]
