"""Draws any part of a map's layers on demand, so that the whole of a large map is never held."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect, Surface

from game.engine.errors import blaming
from game.tiled.grid import Box
from game.tiled.model import WHITE, Cutting
from game.tiled.placings import Placing
from game.tiled.surfaces import Surfaces, blank, surface_of

if TYPE_CHECKING:
    from game.tiled.painter import Painter

_BAND = 256
"""Pictures are filed by the bands of so many rows of pixels that they touch."""


class _Laid(NamedTuple):
    placing: Placing
    seen: Rect
    """The part of the table that it may touch."""
    corner: tuple[int, int]
    is_copied: bool


class Artwork:
    """Pygame lays the pictures that need only be copied, and Pillow paints the rest."""

    def __init__(
        self,
        map_path: Path,
        table: Box,
        surfaces: Surfaces,
        placings: Iterable[Placing],
        background: str = "",
    ) -> None:
        self.size = table.width, table.height
        self._path, self._table, self._background = map_path, Rect(table), background
        self._surfaces = surfaces
        self._laid: list[_Laid] = []
        self._bands: defaultdict[int, tuple[list[Rect], list[int]]] = defaultdict(lambda: ([], []))
        self._copies: dict[tuple[object, ...], Surface] = {}
        for placing in placings:
            box, copied = placing.box, _is_copied(placing)
            if part := box.within(table):
                seen = Rect(part)
                if copied and isinstance(placing.source, Cutting):
                    surfaces.fetch(placing.source.path)
                for band in _bands_of(seen):
                    self._bands[band][0].append(seen)
                    self._bands[band][1].append(len(self._laid))
                self._laid.append(_Laid(placing, seen, box[:2], copied))

    def whole(self) -> Surface:
        surface = blank(self.size)
        self.draw(surface, (0, 0))
        return surface

    def draw(self, surface: Surface, corner: tuple[int, int]) -> None:
        """Cover the surface with the artwork from this pixel of the table, right and down."""
        left, top = self._table.x + corner[0], self._table.y + corner[1]
        area = Rect((left, top), surface.size).clip(self._table)
        surface.set_clip(area.move(-left, -top))
        with blaming(self._path):
            self._draw(surface, area, left, top)
        surface.set_clip(None)

    def _draw(self, surface: Surface, area: Rect, left: int, top: int) -> None:
        if self._background:
            veil = Surface(area.size, pygame.SRCALPHA)
            veil.fill(self._background)
            surface.blit(veil, surface.get_clip())
        for copied, run in groupby(self._touching(area), attrgetter("is_copied")):
            if copied:
                surface.fblits(
                    [(self._copy_of(it), (x - left, y - top)) for it, _, (x, y), _ in run]
                )
            else:
                placings, places, *_ = zip(*run, strict=True)
                part = places[0].unionall(places).clip(area)
                painted = self._painter.paint(placings, Box(*part))
                surface.blit(surface_of(painted), (part.x - left, part.y - top))

    @cached_property
    def _painter(self) -> "Painter":
        from game.tiled.painter import Painter  # Pillow is slow to import, and seldom needed.

        return Painter(smooth=True)

    def _touching(self, area: Rect) -> list[_Laid]:
        bands = (self._bands[it] for it in _bands_of(area))
        found = {numbers[i] for places, numbers in bands for i in area.collidelistall(places)}
        return [self._laid[it] for it in sorted(found)]

    def _copy_of(self, placing: Placing) -> Surface:
        source, (width, height), angle = placing.source, placing.size, placing.angle
        key = source, width, height, angle
        if (picture := self._copies.get(key)) is None:
            assert isinstance(source, Cutting)
            picture = self._surfaces.cut(source)
            if width < 0 or height < 0:
                picture = pygame.transform.flip(picture, width < 0, height < 0)
            picture = self._copies[key] = (
                pygame.transform.rotate(picture, -angle) if angle else picture
            )
        return picture


def _is_copied(placing: Placing) -> bool:
    source = placing.source
    plain = isinstance(source, Cutting) and not source.colour_key
    return plain and placing.tint == WHITE and placing.is_exact


def _bands_of(area: Rect) -> range:
    return range(area.top // _BAND, (area.bottom - 1) // _BAND + 1)
