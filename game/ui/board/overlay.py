"""Smooth lines and regions as pictures. A large one is cut into cells, and only the cells that
its outline crosses are rasterised, when they first come into view."""

import math
from functools import cached_property, lru_cache
from itertools import product

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.records import Point
from game.ui.kit import svg

Lines = tuple[tuple[Point, ...], ...]
Cell = tuple[int, int]

CELL = 96
_SMALL = 4 * CELL * CELL
_CELLS_KEPT = 400
_CELLS_A_FRAME = 8
_COARSENESS = 4
_UNSEEN = 0.15
"""In pixels, a bend that the eye would not miss."""


def cells(area: pygame.Rect, side: int) -> list[Cell]:
    """The squares of a grid that an area touches."""
    columns = range(area.left // side, math.ceil(area.right / side))
    return list(product(columns, range(area.top // side, math.ceil(area.bottom / side))))


class Overlay:
    """Lines in board units at one zoom. A stroke stands out by at most `margin` pixels."""

    def __init__(
        self, lines: Lines, zoom: int, looks: tuple[str, ...], closed: bool, margin: int
    ) -> None:
        self.looks, self.closed, self.margin = looks, closed, margin
        self.lines = [[(x * zoom, y * zoom) for x, y in line] for line in lines]
        xs, ys = zip(*(point for line in self.lines for point in line), strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        box = pygame.Rect(left, top, max(xs) - left + 1, max(ys) - top + 1)
        self.box = box.inflate(2 * margin, 2 * margin)
        self._cells: dict[Cell, pygame.Surface | None] = {}
        self._drafts: dict[Cell, pygame.Surface] = {}

    def draw(self, surface: pygame.Surface, origin: Cell, seen: pygame.Rect, hurry: bool) -> None:
        """`seen` is the part of the board in view, in pixels from its corner at `origin`. In a
        hurry only a few new cells are rasterised, and the rest are cut from a coarse picture."""
        if not self.box.colliderect(seen):
            return
        if self.box.w * self.box.h <= _SMALL:
            surface.blit(self._whole, self.box.move(origin))
            return
        if len(self._cells) > _CELLS_KEPT:
            self._cells.clear()
        wanted = cells(self.box.clip(seen), CELL)
        missing = [it for it in wanted if it not in self._cells]
        hurry &= len(missing) > _CELLS_A_FRAME
        if hurry and not self._drafts:
            self._drafts = self._drafted(wanted)
        else:
            self._cells |= {
                it: self._cell(it) for it in missing[: _CELLS_A_FRAME if hurry else None]
            }
        for x, y in wanted:
            if picture := self._cells.get((x, y), self._drafts.get((x, y))):
                surface.blit(picture, (origin[0] + x * CELL, origin[1] + y * CELL))
        if not hurry:
            self._drafts = {}

    def _drafted(self, wanted: list[Cell]) -> dict[Cell, pygame.Surface]:
        (left, top), (right, bottom) = wanted[0], wanted[-1]
        area = pygame.Rect(left, top, right - left + 1, bottom - top + 1)
        area = pygame.Rect([side * CELL for side in area])
        outlines = [shapely.get_coordinates(it.simplify(1)).tolist() for it in self._edges]
        coarse = self._rasterise(outlines, area, _COARSENESS)
        picture = pygame.transform.scale(coarse, area.size)
        return {
            (x, y): picture.subsurface((x - left) * CELL, (y - top) * CELL, CELL, CELL)
            for x, y in wanted
        }

    @cached_property
    def _whole(self) -> pygame.Surface:
        return self._rasterise(self.lines, self.box)

    @cached_property
    def _edges(self) -> list[shapely.LineString]:
        lines = ([*line, line[0]] if self.closed else line for line in self.lines)
        return [shapely.simplify(shapely.LineString(it), _UNSEEN) for it in lines]

    @cached_property
    def _crossed(self) -> set[Cell]:
        """The cells that a stroke may touch."""
        dots = shapely.get_coordinates(shapely.segmentize(self._edges, 16)).tolist()
        out = self.margin + 8
        corners = product((-out, out), repeat=2)
        return {
            (int((x + dx) // CELL), int((y + dy) // CELL)) for dx, dy in corners for x, y in dots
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

    def _cell(self, cell: Cell) -> pygame.Surface | None:
        area = pygame.Rect(cell[0] * CELL, cell[1] * CELL, CELL, CELL)
        if cell not in self._crossed:
            inside = self.closed and shapely.contains_xy(self._region, *area.center)
            return _filled(self.looks) if inside else None
        # Dashes are counted from the start of a line, so one that has them is never cut.
        if not self.closed or any("dash" in look for look in self.looks):
            return self._rasterise(self.lines, area)
        near = area.inflate(2 * self.margin, 2 * self.margin)
        part = shapely.clip_by_rect(self._region, near.left, near.top, near.right, near.bottom)
        rings = shapely.get_rings(shapely.get_parts(part))
        return self._rasterise([shapely.get_coordinates(it).tolist() for it in rings], area)

    def _rasterise(
        self, lines: list[list[Point]], area: pygame.Rect, shrunk: int = 1
    ) -> pygame.Surface:
        shape = svg.path(lines, "{}", closed=self.closed)
        body = "".join(shape.format(look) for look in self.looks)
        return svg.draw(
            body, (area.w // shrunk, area.h // shrunk), (area.x, area.y, area.w, area.h)
        )


@lru_cache(maxsize=16)
def _filled(looks: tuple[str, ...]) -> pygame.Surface | None:
    """A cell that lies wholly inside a region, if that has any colour."""
    body = "".join(svg.rect((-CELL, -CELL, 3 * CELL, 3 * CELL), 0, look) for look in looks)
    picture = svg.draw(body, (CELL, CELL))
    return picture if picture.get_at((0, 0)).a else None


_brief = lru_cache(maxsize=64)(Overlay)
_long = lru_cache(maxsize=16)(Overlay)


def overlay(lines: Lines, zoom: int, looks: tuple[str, ...], closed: bool, margin: int) -> Overlay:
    """Many small ones are kept, and a few large ones, so that neither drives out the other."""
    xs, ys = zip(*lines[0][:: len(lines[0]) // 8 + 1], lines[0][-1], strict=True)
    span = (max(xs) - min(xs) + max(ys) - min(ys)) * zoom
    kept = _brief if span < 3 * CELL and len(lines) == 1 else _long
    return kept(lines, zoom, looks, closed, margin)
