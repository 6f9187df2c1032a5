"""What lies behind the ships: the nebula, the map's hexes, and a fainter grid beyond them."""

import math
from collections import OrderedDict
from functools import cached_property, lru_cache
from itertools import product
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.engine.records import Point
from game.tiled.pictures import MapPictures
from game.ui.board.pen import Pen
from game.ui.kit import art, svg
from game.ui.scenes.knight_hawks.geometry import centre, hexagon

CHUNK = 6
"""The side, in board units, of the squares in which the map is scaled."""
SCALED_BYTES = 32_000_000
_FINEST, _MOST_PIXELS = 70, 12_000_000
_REPEAT = 12
"""The grid repeats every fourteen rows, which is a whole number of units."""


class Starfield:
    def __init__(self, map_path: Path, size: Point) -> None:
        self.map_path, self.size = map_path, size
        self.scaled: OrderedDict[tuple[int, int, int], Surface] = OrderedDict()
        self._shown: tuple[object, ...] = ()
        self._picture = Surface((0, 0))

    def draw(self, pen: Pen) -> None:
        camera = pen.camera
        viewport = camera.viewport
        if (now := (viewport.size, camera.origin, camera.zoom)) != self._shown:
            self._shown = now
            self._picture = art.covering("nebula.jpg", viewport.size).copy()
            corner = camera.origin[0] - viewport.left, camera.origin[1] - viewport.top
            chart = Rect(corner, (self.size[0] * camera.zoom, self.size[1] * camera.zoom))
            self._draw_outskirts(chart, camera.zoom)
            self._draw_map(chart, camera.zoom)
        pen.canvas.surface.blit(self._picture, viewport)

    def _draw_map(self, chart: Rect, zoom: int) -> None:
        side = CHUNK * zoom
        for col, row in _cells(self._picture.get_rect().clip(chart), chart, side, side):
            corner = chart.left + col * side, chart.top + row * side
            self._picture.blit(self._chunk(col, row, zoom), corner)

    def _draw_outskirts(self, chart: Rect, zoom: int) -> None:
        picture = self._picture
        outer = picture.get_rect().union(chart)
        for band in (
            Rect(outer.left, outer.top, outer.width, chart.top - outer.top),
            Rect(outer.left, chart.bottom, outer.width, outer.bottom - chart.bottom),
            Rect(outer.left, chart.top, chart.left - outer.left, chart.height),
            Rect(chart.right, chart.top, outer.right - chart.right, chart.height),
        ):
            picture.set_clip(band)
            for col, row in _cells(picture.get_rect().clip(band), chart, zoom, _REPEAT * zoom):
                corner = chart.left + col * zoom, chart.top + row * _REPEAT * zoom
                picture.blit(_faint_grid(zoom), corner)
        picture.set_clip(None)

    def _chunk(self, col: int, row: int, zoom: int) -> Surface:
        key = col, row, zoom
        if key in self.scaled:
            self.scaled.move_to_end(key)
            return self.scaled[key]
        level = min((it for it in self._levels if it >= zoom), default=max(self._levels))
        side = CHUNK * level
        part = self._levels[level].subsurface(col * side, row * side, side, side)
        chunk = self.scaled[key] = pygame.transform.smoothscale(part, (CHUNK * zoom,) * 2)
        held = sum(4 * it.width**2 for it in self.scaled.values())
        while held > SCALED_BYTES:
            held -= 4 * self.scaled.popitem(last=False)[1].width ** 2
        return chunk

    @cached_property
    def _levels(self) -> dict[int, Surface]:
        """The map's artwork, padded to whole chunks, by pixels to a unit: in full and by half."""
        width, height = self.size
        finest = max(2, min(_FINEST, int(math.sqrt(_MOST_PIXELS / width / height))))
        ground, wanted = MapPictures(self.map_path).ground(), (width * finest, height * finest)
        if math.dist(ground.size, wanted) > 1:
            ground = pygame.transform.smoothscale(ground, wanted)
        units = [math.ceil(it / CHUNK) * CHUNK for it in self.size]
        full = Surface([it * finest for it in units], pygame.SRCALPHA)
        full.blit(ground)
        del ground
        half = pygame.transform.smoothscale(full, [it * (finest // 2) for it in units])
        return {finest: full, finest // 2: half}


def _cells(seen: Rect, chart: Rect, width: int, height: int) -> list[tuple[int, int]]:
    if not seen:
        return []
    seen = seen.move(-chart.left, -chart.top)
    cols = range(seen.left // width, (seen.right - 1) // width + 1)
    return list(product(cols, range(seen.top // height, (seen.bottom - 1) // height + 1)))


@lru_cache(maxsize=4)
def _faint_grid(zoom: int) -> Surface:
    edges = [hexagon(centre(at))[:4] for at in product((-1, 0), range(-1, 15))]
    lines = [[(x * zoom, y * zoom) for x, y in edge] for edge in edges]
    size = zoom, _REPEAT * zoom
    grid = svg.path(lines, svg.paint("", "#8FB0E014", max(1, zoom / 60)), closed=False)
    return svg.draw(svg.rect((0, 0, *size), 0, svg.paint("#03050C60")) + grid, size)
