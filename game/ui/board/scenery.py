"""The ground and the terrain standing on it, baked into square tiles and scaled to the zoom."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from math import ceil
from pathlib import Path

import pygame

from game.board.shapes import outline
from game.engine.records import TerrainId
from game.engine.terrain import Layout, Terrain
from game.tiled.pictures import MapPictures
from game.ui.board.areas import Cell, bands_around, cells
from game.ui.board.bakery import RIM, TILE, Bakery, fitted, sprite
from game.ui.board.camera import Camera
from game.ui.board.close_up import CloseUp, wants_close_up
from game.ui.board.light import light_map
from game.ui.board.pen import Pen, rings_of
from game.ui.board.tiles import ScaledTiles

SURROUND, NIGHT = "#17130F", "#0B0F1A"


class Scenery:
    """Draws a map. When terrain changes, only the tiles that it touches are baked again."""

    def __init__(self, map_path: Path, layout: Layout) -> None:
        self.pictures = MapPictures(map_path)
        self.layout = layout
        self._bakery = Bakery(self.pictures)
        self._terrain: dict[TerrainId, Terrain] = {}
        self._walls: list[Terrain] | None = None
        self._baked: dict[Cell, pygame.Surface] = {}
        self._scaled = ScaledTiles(TILE)
        self._close_up: CloseUp | None = None
        self._soft: tuple[Camera, list[Cell]] | None = None
        """The tiles last in view, if they were so enlarged as to want a close-up."""
        self._shown_alone: dict[str, Terrain] = {}
        """Terrain whose sprite has been asked for: a closer view will want its fine picture."""

    @property
    def is_night(self) -> bool:
        return bool(self.pictures.properties.get("ambient"))

    def draw(self, pen: Pen, terrain: Mapping[TerrainId, Terrain]) -> None:
        self._follow(terrain)
        surface, zoom, origin = pen.canvas.surface, pen.camera.zoom, pen.camera.origin
        table = pygame.Rect(origin, (self.layout.width * zoom, self.layout.height * zoom))
        visible = surface.get_clip()
        if not table.contains(visible):
            for band in bands_around(table.clip(visible), visible):
                surface.fill(NIGHT if self.is_night else SURROUND, band)
            for inches, colour in ((0.9, "#0E0B08"), (0.7, RIM), (0.12, "#8A7040")):
                rim = table.inflate(2 * pen.px(inches), 2 * pen.px(inches))
                pygame.draw.rect(surface, colour, rim, pen.px(inches) + 1, pen.px(inches / 2))
        surface.set_clip(visible.clip(table))
        seen = visible.clip(table).move(-origin[0], -origin[1])
        if not self._baked:
            self._bakery.stamp(pygame.Rect([it * self._bakery.inch / zoom for it in seen]))
        self._scaled.draw(pen, seen, partial(self._fitted, zoom))
        surface.set_clip(visible)
        if wants_close_up(pen, self._bakery.inch):
            self._soft = pen.camera, cells(seen, TILE * zoom)
        else:
            self._soft = self._close_up = None

    def bake_ahead(self) -> Iterator[None]:
        """Sharpen a close view, then bake the tiles that have not been seen, a few at a step."""
        if self._soft is not None:
            yield from self._sharpen(*self._soft)
        table = pygame.Rect(0, 0, ceil(self.layout.width), ceil(self.layout.height))
        for number, cell in enumerate(it for it in cells(table, TILE) if it not in self._baked):
            self._source(cell)
            if number % 8 == 0:
                yield
        while self._shown_alone:
            sprite(self._fine, self._shown_alone.popitem()[1], 1)
            yield

    def sprite(self, terrain: Terrain, zoom: float) -> pygame.Surface | None:
        """A piece of terrain's picture as it stands, at so many pixels per inch."""
        self._shown_alone[terrain.art] = terrain
        picture = sprite(
            self._fine if zoom > 1.5 * self._bakery.inch else self.pictures, terrain, zoom
        )
        return picture and picture.copy()

    @cached_property
    def _fine(self) -> MapPictures:
        return MapPictures(self.pictures.map.path, fine=True)

    def _sharpen(self, camera: Camera, in_view: list[Cell]) -> Iterator[None]:
        close_up = self._close_up = self._close_up or CloseUp(self.pictures.map.path)
        if any(it not in close_up.tiles for it in in_view):
            for cell in close_up.bake(in_view, self._terrain, self._bakery.light):
                self._scaled.replace(cell, self._fitted(camera.zoom, cell))
                yield
            camera.stay_rough()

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
        if self._close_up is not None:
            self._close_up.forget(stale)

    def _source(self, cell: Cell) -> pygame.Surface:
        if cell not in self._baked:
            self._baked[cell] = self._bakery.bake(cell)
        return self._baked[cell]

    def _fitted(self, zoom: int, cell: Cell) -> pygame.Surface:
        fine = self._close_up and self._close_up.tiles.get(cell)
        return fitted(fine or self._source(cell), zoom)
