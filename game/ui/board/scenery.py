"""The ground and the terrain standing on it, baked into square tiles and scaled to the zoom."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

import pygame
from pygame import Vector2

from game.board.shapes import outline
from game.engine.records import TerrainId
from game.engine.terrain import Layout, Terrain
from game.tiled.pictures import MapPictures
from game.ui.board.light import light_map, lit
from game.ui.board.overlay import Cell, cells
from game.ui.board.pen import Pen, rings_of
from game.ui.kit import svg
from game.ui.kit.art import shadow_of

TILE = 4
"""A baked tile's side, in inches."""
SUN = Vector2(0.3, 0.24)
"""How far a shadow falls for each inch of height."""
SURROUND, NIGHT, RIM = "#17130F", "#0B0F1A", "#3B2A1A"
_SCALED_BYTES = 16_000_000
_SMOOTHED_A_FRAME = 900_000
"""In pixels."""

Stamp = tuple[pygame.Surface, pygame.Rect]


class Scenery:
    """Draws a map. When terrain changes, only the tiles that it touches are baked again."""

    def __init__(self, map_path: Path, layout: Layout) -> None:
        self.pictures = MapPictures(map_path)
        self.layout = layout
        self._native = round(self.pictures.pixels_per_inch)
        self._terrain: dict[TerrainId, Terrain] = {}
        self._stamps: dict[TerrainId, list[Stamp]] = {}
        self._walls: list[Terrain] | None = None
        self._light: pygame.Surface | None = None
        self._baked: dict[Cell, pygame.Surface] = {}
        self._scaled: OrderedDict[Cell, pygame.Surface] = OrderedDict()
        self._zoom = 0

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
        self._draw_tiles(pen, visible.clip(table).move(-origin[0], -origin[1]))
        surface.set_clip(visible)

    def bake_ahead(self) -> Iterator[None]:
        """Bake the tiles that have not been in view, a few at each step."""
        for number, cell in enumerate(cells(self._ground.get_rect(), TILE * self._native)):
            self._source(cell)
            if number % 12 == 0:
                yield

    def _draw_tiles(self, pen: Pen, seen: pygame.Rect) -> None:
        """Just after a zoom only a few tiles a frame are scaled smoothly, and the rest roughly."""
        zoom, (left, top) = pen.camera.zoom, pen.camera.origin
        side, fresh = TILE * zoom, zoom != self._zoom
        wanted = cells(seen, side)
        spare = len(wanted)
        if pen.camera.rough_frames:
            spare = 0 if fresh else _SMOOTHED_A_FRAME // (TILE * max(zoom, self._native)) ** 2 + 1
        if fresh:
            self._zoom = zoom
            self._scaled.clear()
        for cell in wanted:
            if cell in self._scaled:
                self._scaled.move_to_end(cell)
            elif zoom == self._native:
                self._scaled[cell] = self._fitted(cell)
            elif spare:
                spare -= 1
                self._scaled[cell] = pygame.transform.smoothscale(self._fitted(cell), (side, side))
            tile = self._scaled.get(cell) or pygame.transform.scale(
                self._fitted(cell), (side, side)
            )
            pen.canvas.surface.blit(tile, (left + cell[0] * side, top + cell[1] * side))
        while len(self._scaled) > max(2 * len(wanted), _SCALED_BYTES // (4 * side * side)):
            self._scaled.popitem(last=False)

    def sprite(self, terrain: Terrain, zoom: float) -> pygame.Surface | None:
        """A piece of terrain's picture as it stands, at so many pixels per inch."""
        variant = self.pictures.tile(f"{terrain.art}-{terrain.look}") if terrain.look else None
        picture = variant or self.pictures.tile(terrain.art)
        if picture is None:
            return None
        width, height = terrain.size
        size = (max(1, round(abs(width) * zoom)), max(1, round(abs(height) * zoom)))
        picture = pygame.transform.smoothscale(svg.for_blitting(picture), size)
        picture = pygame.transform.flip(picture, width < 0, height < 0)
        turn = pygame.transform.rotate if terrain.angle % 90 == 0 else _turned_smoothly
        return turn(picture, -terrain.angle)

    @cached_property
    def _ground(self) -> pygame.Surface:
        return self._at_native_size(self.pictures.ground())

    @cached_property
    def _overhead(self) -> pygame.Surface | None:
        overhead = self.pictures.overhead()
        return overhead and self._at_native_size(overhead)

    def _at_native_size(self, picture: pygame.Surface) -> pygame.Surface:
        factor = self._native / self.pictures.pixels_per_inch
        return picture if factor == 1 else pygame.transform.smoothscale_by(picture, factor)

    def _follow(self, terrain: Mapping[TerrainId, Terrain]) -> None:
        if terrain == self._terrain and self._walls is not None:
            return
        for key in {*terrain, *self._terrain}:
            if terrain.get(key) != self._terrain.get(key):
                stale = self._stamps.pop(key, [])
                if key in terrain:
                    self._stamps[key] = self._stamps_of(terrain[key])
                for _, area in stale + self._stamps.get(key, []):
                    self._forget(set(cells(area.inflate(2, 2), TILE * self._native)))
        self._terrain = dict(terrain)
        self._relight([it for it in terrain.values() if it.kind == "wall"])

    def _relight(self, walls: list[Terrain]) -> None:
        if walls != self._walls and (ambient := self.pictures.properties.get("ambient")):
            lamps = [zone for zone in self.layout.zones if zone.kind == "lamp"]
            outlines = [ring[:-1] for wall in walls for ring in rings_of(outline(wall))]
            size = (self.layout.width, self.layout.height)
            self._light = light_map(size, str(ambient), lamps, outlines)
            self._forget(set(self._baked))
        self._walls = walls

    def _forget(self, stale: set[Cell]) -> None:
        self._baked = {cell: it for cell, it in self._baked.items() if cell not in stale}
        for cell in stale:
            self._scaled.pop(cell, None)

    def _stamps_of(self, terrain: Terrain) -> list[Stamp]:
        """The terrain's shadow, if it casts one, and then its picture."""
        centre = Vector2(terrain.at) * self._native
        picture = self.sprite(terrain, self._native)
        if picture is None:
            return [self._bare(terrain)] if terrain.parts else []
        stamps = [(picture, picture.get_rect(center=centre))]
        height = terrain.properties.get("shadow", 0)
        if isinstance(height, int | float) and height > 0:
            height = min(height, 6) * (0.25 if terrain.look == "collapsed" else 1)
            shadow = shadow_of(picture, round(self._native * (0.05 + 0.025 * height)), 0.42)
            stamps.insert(0, (shadow, shadow.get_rect(center=centre + SUN * height * self._native)))
        return stamps

    def _bare(self, terrain: Terrain) -> Stamp:
        """A shape with no picture is drawn plainly, so that nothing blocks unseen."""
        region = outline(terrain)
        left, top, right, bottom = (side * self._native for side in region.bounds)
        area = pygame.Rect(left, top, right - left, bottom - top).inflate(6, 6)
        area = area.clip(self._ground.get_rect())
        rings = [
            [(x * self._native - area.x, y * self._native - area.y) for x, y in ring]
            for ring in rings_of(region)
        ]
        return svg.draw(svg.path(rings, svg.paint("#6E665CB0", "#2A241E", 3)), area.size), area

    def _source(self, cell: Cell) -> pygame.Surface:
        if cell not in self._baked:
            self._baked[cell] = self._bake(cell)
        return self._baked[cell]

    def _fitted(self, cell: Cell) -> pygame.Surface:
        """A baked tile, with its extra pixel only if it is to be enlarged."""
        source = self._source(cell)
        if self._zoom > self._native:
            return source
        return source.subsurface(0, 0, source.width - 1, source.height - 1)

    def _bake(self, cell: Cell) -> pygame.Surface:
        """One tile at the map's own size, and a pixel more for enlarging to blend towards."""
        side = TILE * self._native
        area = pygame.Rect(cell[0] * side, cell[1] * side, side + 1, side + 1)
        tile = pygame.Surface(area.size, 0, 32)
        tile.fill(RIM)
        tile.blit(self._ground, (0, 0), area)
        standing = [self._stamps[key] for key in self._terrain]
        flat, tall = ([it for it in standing if len(it) == count] for count in (1, 2))
        layers = [it[0] for it in flat + tall] + [it[1] for it in tall]
        for picture, place in layers:
            if place.colliderect(area):
                tile.blit(picture, place.move(-area.x, -area.y))
        if self._light is not None:
            lit(tile, self._light, (cell[0] * TILE, cell[1] * TILE), TILE)
        if self._overhead is not None:
            tile.blit(self._overhead, (0, 0), area)
        return tile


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


def _turned_smoothly(picture: pygame.Surface, angle: float) -> pygame.Surface:
    return pygame.transform.rotozoom(picture, angle, 1)
