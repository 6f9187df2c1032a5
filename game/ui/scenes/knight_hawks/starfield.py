"""What lies behind the ships: the nebula, the map's hexes, and a fainter grid beyond them."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise, product
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.engine.records import Point
from game.tiled.artwork import Artwork
from game.tiled.background import Fetchable
from game.tiled.pictures import MapPictures
from game.ui.board.allowance import Allowance
from game.ui.board.areas import bands_around, cells
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen
from game.ui.board.stretch import blit_stretched
from game.ui.kit import art
from game.ui.scenes.knight_hawks.geometry import centre, hexagon

CHUNK = 6
"""The side, in board units, of the squares in which the map is scaled."""
SCALED_BYTES = 16_000_000
_COARSE = 35
"""Pixels to a unit in the chunks that are kept for the wider views."""
_CLOSE = 60
"""From this zoom chunks have half the side: a whole one would overrun a frame's allowance."""
_REPEAT = 12
"""The grid repeats every fourteen rows, which is a whole number of units."""
_WIDE = 120
"""The fewest pixels across in a picture of the grid: narrow ones are slow to blit."""
_SHADE, _FAINT_LINE = "#03050C60", "#1D25346C"
"""Pygame puts a line in place of the shade, so its colour has the shade in it."""


class Starfield:
    def __init__(self, map_path: Path, size: Point) -> None:
        self.map_path, self.size = map_path, size
        self.scaled: OrderedDict[tuple[int, int, int], Surface] = OrderedDict()
        self._halves: dict[tuple[int, int], Surface] = {}
        self._shown: tuple[object, ...] = ()
        """The view of the last frame, if that was sharp."""
        self._is_kept = False
        """Whether `_picture` holds it, as it does once the view has stood for two frames."""
        self._picture = Surface((0, 0))

    def draw(self, pen: Pen) -> None:
        camera, surface = pen.camera, pen.canvas.surface
        viewport = camera.viewport
        stands = (now := (viewport.size, camera.origin, camera.zoom)) == self._shown
        if stands and self._is_kept:
            surface.blit(self._picture, viewport)
            return
        if viewport.size != self._picture.size:
            _nebula.fetch(viewport.size)
            self._picture = art.blank_like(surface, viewport.size)
        is_sharp = self._paint(surface, camera, pen.allowance)
        self._shown, self._is_kept = now if is_sharp else (), stands and is_sharp
        if self._is_kept:
            self._picture.blit(surface, (0, 0), viewport)

    def _paint(self, surface: Surface, camera: Camera, allowance: Allowance) -> bool:
        """False if some of it had to be left rough."""
        viewport, zoom = camera.viewport, camera.zoom
        chart = Rect(camera.origin, (self.size[0] * zoom, self.size[1] * zoom))
        chunks = self._chunks(viewport.clip(chart), chart, zoom, allowance)
        surface.blit(_nebula(viewport.size), viewport)
        _draw_outskirts(surface, chart, zoom)
        for chunk, area in chunks:
            blit_stretched(surface, chunk, area)
        self._trim(len(chunks))
        return all(chunk.size == area.size for chunk, area in chunks)

    def _trim(self, in_view: int) -> None:
        """Those in view stay whatever they take, or the picture could never be all sharp."""
        held = sum(4 * it.width**2 for it in self.scaled.values())
        while held > SCALED_BYTES and len(self.scaled) > in_view:
            held -= 4 * self.scaled.popitem(last=False)[1].width ** 2

    def shrink_ahead(self) -> Iterator[None]:
        """Make the chunks for the wider views, so that zooming out need not wait for them."""
        for left, top in product(*(range(0, math.ceil(side), CHUNK) for side in self.size)):
            if (left, top) not in self._halves:
                self._coarse(left, top, CHUNK)
                yield

    def _chunks(
        self, seen: Rect, chart: Rect, zoom: int, allowance: Allowance
    ) -> list[tuple[Surface, Rect]]:
        span = CHUNK if zoom < _CLOSE else CHUNK // 2
        side = span * zoom
        first = Rect(chart.topleft, (side, side))
        return [
            (self._chunk(x * span, y * span, span, zoom, allowance), first.move(x * side, y * side))
            for x, y in cells(seen.move(-chart.left, -chart.top), side)
        ]

    def _chunk(self, left: int, top: int, span: int, zoom: int, allowance: Allowance) -> Surface:
        """A square of the map. It is given in board units, here and below."""
        if (key := (left, top, zoom)) in self.scaled:
            self.scaled.move_to_end(key)
            return self.scaled[key]
        if not allowance.has_time():
            return self._coarse(left, top, span)
        if zoom <= _COARSE:
            source = self._coarse(left, top, span)
        else:
            source = self._fine(left, top, span, zoom)
        chunk = self.scaled[key] = pygame.transform.smoothscale(source, (span * zoom,) * 2)
        return chunk

    def _coarse(self, left: int, top: int, span: int) -> Surface:
        across, down = left % CHUNK, top % CHUNK
        if (corner := (left - across, top - down)) not in self._halves:
            size = (CHUNK * _COARSE,) * 2
            self._halves[corner] = pygame.transform.smoothscale(
                self._fine(*corner, CHUNK, _COARSE), size
            )
        return self._halves[corner].subsurface([it * _COARSE for it in (across, down, span, span)])

    def _fine(self, left: int, top: int, span: int, zoom: int) -> Surface:
        """At the artwork's own size, drawn afresh: the whole is never held. Pygame enlarges a
        picture only as far as its last pixel, so one that is for a closer zoom has one more."""
        across, down = (self._artwork.size[i] / self.size[i] for i in (0, 1))
        sides = (math.ceil(span * it - 0.01) for it in (across, down))
        chunk = Surface([it + (it < span * zoom) for it in sides], pygame.SRCALPHA)
        self._artwork.draw(chunk, (round(left * across), round(top * down)))
        return chunk

    @cached_property
    def _artwork(self) -> Artwork:
        return MapPictures(self.map_path).below


@Fetchable
def _nebula(size: tuple[int, int]) -> Surface:
    return art.covering("nebula.jpg", size)


def _draw_outskirts(surface: Surface, chart: Rect, zoom: int) -> None:
    visible = surface.get_clip()
    for band in filter(None, bands_around(chart.clip(visible), visible)):
        surface.set_clip(band)
        grid = _faint_grid(zoom)
        for col, row in cells(band.move(-chart.left, -chart.top), *grid.size):
            surface.blit(grid, (chart.left + col * grid.width, chart.top + row * grid.height))
    surface.set_clip(visible)


@lru_cache(maxsize=4)
def _faint_grid(zoom: int) -> Surface:
    strip = Surface((zoom, _REPEAT * zoom), pygame.SRCALPHA)
    strip.fill(_SHADE)
    for at in product((-1, 0), range(-1, 15)):
        edge = [(x * zoom - 0.5, y * zoom - 0.5) for x, y in hexagon(centre(at))[:4]]
        for ends in pairwise(edge):
            pygame.draw.aaline(strip, _FAINT_LINE, *ends, max(1, round(zoom / 60)))
    grid = Surface((math.ceil(_WIDE / zoom) * zoom, strip.height), pygame.SRCALPHA)
    grid.fblits([(strip, (x, 0)) for x in range(0, grid.width, zoom)], pygame.BLEND_RGBA_MAX)
    return grid
