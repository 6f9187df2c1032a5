"""Bakes the ground, the terrain standing on it and the light into square tiles."""

from collections.abc import Mapping
from math import ceil

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.board.shapes import footprints, outline
from game.engine.records import TerrainId
from game.engine.terrain import Terrain
from game.tiled.artwork import Artwork
from game.tiled.pictures import MapPictures
from game.ui.board.areas import Cell, cells
from game.ui.board.light import lit
from game.ui.board.plain import plain_picture
from game.ui.kit.art import ghostly, shadow_of

TILE = 4
"""A baked tile's side, in inches."""
SUN = Vector2(0.3, 0.24)
"""How far a shadow falls for each inch of height."""
RIM = "#3B2A1A"
_VEILED = "drawn veiled"

Stamp = tuple[Surface, Rect]


class Bakery:
    """A tile is baked when it is first asked for, and so are the terrain's pictures on it."""

    def __init__(self, pictures: MapPictures) -> None:
        self.pictures = pictures
        self.inch = inch = max(1, round(pictures.pixels_per_inch))
        """In pixels."""
        table, scale = pictures.table, inch / pictures.pixels_per_inch
        self._table = Rect(0, 0, ceil(table.width * scale), ceil(table.height * scale))
        self._below, self._above = pictures.below, pictures.above
        self.light: Surface | None = None
        self._terrain: dict[TerrainId, Terrain] = {}
        self._reaches: dict[TerrainId, Rect] = {}
        self._stamps: dict[TerrainId, list[Stamp]] = {}
        self._shadows: dict[tuple[object, ...], Surface] = {}

    def follow(self, terrain: Mapping[TerrainId, Terrain]) -> set[Cell]:
        """Take the terrain as it now stands, and give the tiles that its changes touch."""
        changed = []
        for key in {*terrain, *self._terrain}:
            if terrain.get(key) != self._terrain.get(key):
                self._stamps.pop(key, None)
                changed += [self._reaches.pop(key)] if key in self._reaches else []
                if key in terrain:
                    self._reaches[key] = self._reach_of(terrain[key])
                    changed.append(self._reaches[key])
                    if art := _picture_key(self.pictures, terrain[key]):
                        self.pictures.fetch(art)
        self._terrain = dict(terrain)
        self._reaches = {key: self._reaches[key] for key in terrain}
        return {cell for area in changed for cell in cells(area, TILE * self.inch)}

    def stamp(self, area: Rect) -> None:
        """Make the pictures of the terrain in an area now, while the ground is being decoded."""
        for key, _ in area.collidedictall(self._reaches, True):
            self._stamps_of(key)

    def bake(self, cell: Cell) -> Surface:
        """One tile, and a pixel more for enlarging to blend towards."""
        side = TILE * self.inch
        area = Rect(cell[0] * side, cell[1] * side, side + 1, side + 1)
        tile = Surface(area.size, 0, 32)
        tile.fill(RIM)
        self._draw_artwork(self._below, tile, area)
        standing = [self._stamps_of(key) for key, _ in area.collidedictall(self._reaches, True)]
        flat, tall = ([it for it in standing if len(it) == count] for count in (1, 2))
        for picture, place in [it[0] for it in flat + tall] + [it[1] for it in tall]:
            tile.blit(picture, place.move(-area.x, -area.y))
        if self.light is not None:
            lit(tile, self.light, (cell[0] * TILE, cell[1] * TILE), TILE)
        if self._above is not None:
            self._draw_artwork(self._above, tile, area)
        return tile

    def _draw_artwork(self, artwork: Artwork, tile: Surface, area: Rect) -> None:
        factor = artwork.size[0] / self._table.width
        if factor == 1:
            artwork.draw(tile, area.topleft)
        else:
            left, top, side = (round(it * factor) for it in (area.x, area.y, area.w - 1))
            part = Surface((side + 1, side + 1), pygame.SRCALPHA)
            artwork.draw(part, (left, top))
            tile.blit(pygame.transform.smoothscale(part, area.size))

    def _reach_of(self, terrain: Terrain) -> Rect:
        """The pixels within which its picture and its shadow lie, on the table."""
        if _picture_key(self.pictures, terrain) is None:
            left, top, right, bottom = outline(terrain).bounds if terrain.parts else (0, 0, 0, 0)
        else:
            (x, y), (across, down) = terrain.at, Vector2(terrain.size) / 2
            corners = [Vector2(across, it).rotate(terrain.angle) for it in (down, -down)]
            across, down = (max(abs(it[axis]) for it in corners) for axis in (0, 1))
            left, top, right, bottom = x - across, y - down, x + across, y + down
        out, fall = 0.5, SUN * _height(terrain)
        area = Rect(
            [it * self.inch for it in (left, top, right - left + fall.x, bottom - top + fall.y)]
        )
        return area.inflate(2 * out * self.inch + 6, 2 * out * self.inch + 6).clip(self._table)

    def _stamps_of(self, key: TerrainId) -> list[Stamp]:
        if key not in self._stamps:
            self._stamps[key] = self._stamped(self._terrain[key])
        return self._stamps[key]

    def _stamped(self, terrain: Terrain) -> list[Stamp]:
        """The terrain's shadow, if it casts one, and then its picture."""
        centre = Vector2(terrain.at) * self.inch
        picture = sprite(self.pictures, terrain, self.inch)
        if picture is None:
            return [plain_picture(terrain, self.inch, self._table)] if footprints(terrain) else []
        stamps = [(self._with_its_veil(terrain, picture), picture.get_rect(center=centre))]
        if height := _height(terrain):
            like = terrain.art, terrain.look, terrain.size, terrain.angle, height
            if like not in self._shadows:
                blur = round(self.inch * (0.05 + 0.025 * height))
                self._shadows[like] = shadow_of(picture, blur, 0.42)
            shadow = self._shadows[like]
            stamps.insert(0, (shadow, shadow.get_rect(center=centre + SUN * height * self.inch)))
        return stamps

    def _with_its_veil(self, terrain: Terrain, picture: Surface) -> Surface:
        if _VEILED in terrain.properties and (
            veil := sprite(self.pictures, replace(terrain, look=""), self.inch)
        ):
            picture = picture.copy()
            picture.blit(ghostly(veil, 0.5))
        return picture


def veiled(terrain: Terrain, look: str) -> Terrain:
    """To be drawn in another look, with its usual picture half seen over that."""
    return replace(terrain, look=look, properties={**terrain.properties, _VEILED: True})


def fitted(tile: Surface, zoom: int) -> Surface:
    """A baked tile, with its extra pixel only if it is to be enlarged."""
    side = tile.width - 1
    return tile if TILE * zoom > side else tile.subsurface(0, 0, side, side)


def sprite(pictures: MapPictures, terrain: Terrain, zoom: float) -> Surface | None:
    """A piece of terrain's picture as it stands, at so many pixels per inch. It may be shared."""
    key = _picture_key(pictures, terrain)
    if key is None or (picture := pictures.tile(key)) is None:
        return None
    width, height = terrain.size
    size = (max(1, round(abs(width) * zoom)), max(1, round(abs(height) * zoom)))
    if size != picture.size:
        picture = pygame.transform.smoothscale(picture, size)
    if width < 0 or height < 0:
        picture = pygame.transform.flip(picture, width < 0, height < 0)
    if terrain.angle % 90:
        return pygame.transform.rotozoom(picture, -terrain.angle, 1)
    return pygame.transform.rotate(picture, -terrain.angle) if terrain.angle else picture


def _picture_key(pictures: MapPictures, terrain: Terrain) -> str | None:
    keys = [f"{terrain.art}-{terrain.look}"] * bool(terrain.look) + [terrain.art]
    return next((it for it in keys if it in pictures.map.tiles), None)


def _height(terrain: Terrain) -> float:
    """In inches, as far as its shadow goes."""
    height = terrain.properties.get("shadow", 0)
    if not isinstance(height, int | float):
        return 0
    return min(max(height, 0), 6) * (0.25 if terrain.look == "collapsed" else 1)
