"""Smooth lines and regions as pictures. A large one is cut into cells, and only the cells that
its outline crosses are rasterised, when they first come into view."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import product
from operator import add
from typing import Any

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.records import Point
from game.ui.board.allowance import Allowance
from game.ui.board.areas import Cell, cells
from game.ui.board.stretch import blit_stretched
from game.ui.kit import svg

Lines = tuple[tuple[Point, ...], ...]
Area = tuple[int, int, int, int]
Placed = tuple[pygame.Surface, tuple[int, int]]
"""A picture and its top left corner."""

CELL = 96
_SMALL = 4 * CELL * CELL
_CELLS_KEPT = 1000
"""With more than this besides those in view, all are dropped and made again as needed."""
_MOST_KEPT, _BYTES_KEPT = 128, 24_000_000
_MOST_SHRUNK, _MOST_STRETCHED = 4, 1000
"""Zoomed out further, with more cells than this in view, a new picture is quicker than the old."""
_UNSEEN = 0.15
"""In pixels, a bend that the eye would not miss."""
_OFF_THE_GRID = -0.1373, -0.2719, 0.3181, 0.4597
"""Shapely's quick clipping can turn a region inside out if its outline runs exactly through a
corner of the rectangle, as one of whole hexes does. So each side is moved by an odd amount."""


class Overlay:
    """Lines in board units. A stroke stands out by at most `margin` pixels."""

    def __init__(self, lines: Lines, looks: tuple[str, ...], closed: bool, margin: int) -> None:
        self._at = partial(_Zoomed, lines, looks, closed, margin)
        self._shown: _Zoomed | None = None
        self._next: _Zoomed | None = None
        self.bytes = 0

    def draw(self, surface: pygame.Surface, allowance: Allowance) -> None:
        """Until there has been time to rasterise it at a new zoom, the last picture is scaled."""
        camera, has_time = allowance.camera, allowance.has_time
        origin = camera.origin
        seen = camera.viewport.move(-origin[0], -origin[1])
        if self._shown is None or self._shown.is_too_fine(seen, camera.zoom):
            self._shown = self._at(camera.zoom)
        elif self._shown.zoom != camera.zoom and has_time():
            if self._next is None or self._next.zoom != camera.zoom:
                self._next = self._at(camera.zoom)
            if self._next.prepare(seen, has_time):
                self._shown, self._next = self._next, None
        if self._shown.zoom == camera.zoom:
            surface.fblits(self._shown.placed(seen, origin))
        else:
            for picture, area in self._shown.stretched(seen, allowance):
                blit_stretched(surface, picture, area)
        self.bytes = self._shown.bytes + (self._next.bytes if self._next else 0)

    def within(self, area: pygame.Rect, zoom: int) -> list[Placed]:
        """Its pictures for an area of the board, in pixels at that zoom from the area's corner."""
        if self._shown is None or self._shown.zoom != zoom:
            self._shown, self._next = self._at(zoom), None
        found = self._shown.placed(area, (-area.x, -area.y))
        self.bytes = self._shown.bytes
        return found


class _Zoomed:
    """An overlay at one zoom. Areas are in pixels from the board's corner."""

    def __init__(
        self, lines: Lines, looks: tuple[str, ...], closed: bool, margin: int, zoom: int
    ) -> None:
        self.looks, self.closed, self.margin, self.zoom = looks, closed, margin, zoom
        self.lines = [[(x * zoom, y * zoom) for x, y in line] for line in lines]
        xs, ys = zip(*(point for line in self.lines for point in line), strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        box = pygame.Rect(left, top, max(xs) - left + 1, max(ys) - top + 1)
        self.box = box.inflate(2 * margin, 2 * margin)
        self._is_small = self.box.w * self.box.h <= _SMALL
        self._pictures: dict[Area, Placed | None] = {}
        self.bytes = 0

    def is_too_fine(self, seen: pygame.Rect, zoom: int) -> bool:
        """To stand in for the picture of an area at that zoom."""
        if self.zoom < _MOST_SHRUNK * zoom:
            return False
        return len(self._areas(self._own(seen, zoom))) > _MOST_STRETCHED

    def _own(self, seen: pygame.Rect, zoom: int) -> pygame.Rect:
        """An area at that zoom, as it is at this one."""
        return pygame.Rect([side * self.zoom / zoom for side in seen]).inflate(2, 2)

    def prepare(self, seen: pygame.Rect, has_time: Callable[[], bool]) -> bool:
        """Rasterise what is in view while there is time; true once it is all done."""
        for area in self._areas(seen):
            if area not in self._pictures:
                if not has_time():
                    return False
                self._picture(area)
        return True

    def placed(self, seen: pygame.Rect, origin: tuple[int, int]) -> list[Placed]:
        left, top = origin
        return [(it, (left + x, top + y)) for it, (x, y) in self._pieces(seen, lambda: True)]

    def _pieces(self, seen: pygame.Rect, may_make: Callable[[], bool]) -> list[Placed]:
        """The pictures in view. A cell that may not be made yet goes without its outline."""
        found, areas = [], self._areas(seen)
        if len(self._pictures) > _CELLS_KEPT + len(areas):
            self._pictures, self.bytes = {}, 0
        for area in areas:
            if area in self._pictures:
                found.append(self._pictures[area])
            elif self._is_small or not self._is_crossed(area) or may_make():
                found.append(self._picture(area))
            else:
                found.append(self._plain(area))
        return [it for it in found if it]

    def stretched(
        self, seen: pygame.Rect, allowance: Allowance
    ) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
        """The same at another zoom, each with its area on the screen."""
        (x0, y0), factor = allowance.camera.origin, allowance.camera.zoom / self.zoom
        filled = None if self._is_small else _filled(self.looks)
        own = self._own(seen, allowance.camera.zoom)
        for picture, (x, y) in self._pieces(own, allowance.take_a_cell):
            (width, height), left, top = picture.size, round(x * factor), round(y * factor)
            size = round((x + width) * factor) - left, round((y + height) * factor) - top
            if picture is filled:
                picture = _tint(picture, math.ceil(CELL * factor) + 1).subsurface((0, 0), size)
            yield picture, pygame.Rect((x0 + left, y0 + top), size)

    def _areas(self, seen: pygame.Rect) -> list[Area]:
        if not (part := self.box.clip(seen)):
            return []
        if self._is_small:
            return [(self.box.x, self.box.y, self.box.w, self.box.h)]
        return [(x * CELL, y * CELL, CELL, CELL) for x, y in cells(part, CELL)]

    def _picture(self, area: Area) -> Placed | None:
        made = self._rasterise(self.lines, area) if self._is_small else self._cell(area)
        self._pictures[area] = made
        return made

    def _is_crossed(self, area: Area) -> bool:
        return (area[0] // CELL, area[1] // CELL) in self._crossed

    def _plain(self, area: Area) -> Placed | None:
        """A cell with no outline in it."""
        x, y, *_ = area
        inside = self.closed and shapely.contains_xy(self._region, x + CELL / 2, y + CELL / 2)
        return (picture, (x, y)) if inside and (picture := _filled(self.looks)) else None

    @cached_property
    def _edges(self) -> list[shapely.LineString]:
        lines = ([*line, line[0]] if self.closed else line for line in self.lines)
        return [shapely.simplify(shapely.LineString(it), _UNSEEN) for it in lines]

    @cached_property
    def _crossed(self) -> set[Cell]:
        """The cells that a stroke may touch."""
        dots = shapely.get_coordinates(shapely.segmentize(self._edges, 16))
        out = self.margin + 8
        shifted = (dots + corner for corner in product((-out, out), repeat=2))
        return {
            cell
            for it in shifted
            for cell in zip(*(it.T // CELL).astype(int).tolist(), strict=True)
        }

    @cached_property
    def _region(self) -> BaseGeometry:
        """What is filled: the inside of an odd number of outlines."""
        region: BaseGeometry = shapely.Polygon()
        for edge in self._edges if self.closed else ():
            if len(edge.coords) > 3:
                inside = shapely.Polygon(edge.coords)
                region ^= shapely.make_valid(inside, method="structure", keep_collapsed=False)
        return region

    def _cell(self, area: Area) -> Placed | None:
        if not self._is_crossed(area):
            return self._plain(area)
        # Dashes are counted from the start of a line, so one that has them is never cut.
        if not self.closed or any("dash" in look for look in self.looks):
            return self._rasterise(self.lines, area)
        near = pygame.Rect(area).inflate(2 * self.margin, 2 * self.margin)
        sides = near.left, near.top, near.right, near.bottom
        part = shapely.clip_by_rect(self._region, *map(add, sides, _OFF_THE_GRID))
        rings = shapely.get_rings(shapely.get_parts(part))
        lines: list[Any] = [shapely.get_coordinates(it).tolist() for it in rings]
        return self._rasterise(lines, area)

    def _rasterise(self, lines: list[list[Point]], area: Area) -> Placed | None:
        """Only the part that has ink on it is kept: a line leaves most of its cells blank."""
        x, y, width, height = area
        body = svg.layers(lines, self.looks, closed=self.closed)
        picture = svg.draw(body, (width, height), area)
        if not (inked := picture.get_bounding_rect()):
            return None
        self.bytes += 4 * inked.w * inked.h
        return picture.subsurface(inked).copy(), (x + inked.x, y + inked.y)


@lru_cache(maxsize=16)
def _filled(looks: tuple[str, ...]) -> pygame.Surface | None:
    """A cell that lies wholly inside a region, if that has any colour."""
    body = "".join(svg.rect((-CELL, -CELL, 3 * CELL, 3 * CELL), 0, look) for look in looks)
    picture = svg.draw(body, (CELL, CELL))
    return picture if picture.get_at((0, 0)).a else None


@lru_cache(maxsize=4)
def _tint(filled: pygame.Surface, side: int) -> pygame.Surface:
    """Stretched once for all the cells that lie inside a region."""
    return pygame.transform.scale(filled, (side, side))


_kept: dict[tuple[object, ...], Overlay] = {}
"""Oldest first. An `OrderedDict` would hash every point of every key to list its values."""


def overlay(lines: Lines, looks: tuple[str, ...], closed: bool, margin: int) -> Overlay:
    """The latest are kept, as many as fit in so much memory."""
    key = lines, looks, closed, margin
    if (found := _kept.pop(key, None)) is None:
        found = Overlay(*key)
        held = sum(it.bytes for it in _kept.values())
        while held > _BYTES_KEPT or len(_kept) >= _MOST_KEPT:
            held -= _kept.pop(next(iter(_kept))).bytes
    _kept[key] = found
    return found
