"""Draws any part of a map's layers on demand, so that the whole of a large map is never held."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import pygame
from PIL import Image
from pygame import Rect, Surface

from game.engine.errors import blaming
from game.tiled.files import opened_picture, read_bytes
from game.tiled.grid import Box
from game.tiled.model import WHITE, Cutting, TiledMap
from game.tiled.painter import Painter, Sheets
from game.tiled.placings import Placing

_BGRA = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
_BAND = 256
"""Pictures are filed by the bands of so many rows of pixels that they touch."""
_STRIP = 64
_ENDINGS = {"PNG": b"IEND\xaeB`\x82", "JPEG": b"\xff\xd9"}


class Surfaces:
    """Picture files as surfaces, each decoded once. They are shared, so never drawn on."""

    def __init__(self) -> None:
        self._decoded: dict[Path, Surface] = {}

    def cut(self, cutting: Cutting) -> Surface:
        if (sheet := self._decoded.get(cutting.path)) is None:
            sheet = self._decoded[cutting.path] = _decoded(cutting.path)
        if cutting.colour_key or not sheet.get_rect().contains(cutting.box):
            return surface_of(Sheets().cut(cutting))
        return sheet.subsurface(cutting.box)


class _Laid(NamedTuple):
    placing: Placing
    seen: Rect
    """The part of the table that it may touch."""
    corner: tuple[int, int]
    is_copied: bool


class Artwork:
    """Pygame lays the pictures that need only be copied, and Pillow paints the rest."""

    def __init__(self, tiled: TiledMap, placings: Iterable[Placing], background: str = "") -> None:
        self.size = tiled.table.width, tiled.table.height
        self._path, self._table, self._background = tiled.path, Rect(tiled.table), background
        self._surfaces, self._painter = Surfaces(), Painter(smooth=True)
        self._laid: list[_Laid] = []
        self._bands: defaultdict[int, tuple[list[Rect], list[int]]] = defaultdict(lambda: ([], []))
        self._copies: dict[tuple[object, ...], Surface] = {}
        for placing in placings:
            box = placing.box
            if seen := _clipped(box, self._table):
                for band in _bands_of(seen):
                    self._bands[band][0].append(seen)
                    self._bands[band][1].append(len(self._laid))
                self._laid.append(_Laid(placing, seen, box[:2], _is_copied(placing)))

    def whole(self) -> Surface:
        surface = Surface(self.size, pygame.SRCALPHA, 32, _BGRA)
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

    def _touching(self, area: Rect) -> list[_Laid]:
        bands = (self._bands[it] for it in _bands_of(area))
        found = {numbers[i] for places, numbers in bands for i in area.collidelistall(places)}
        return [self._laid[it] for it in sorted(found)]

    def _copy_of(self, placing: Placing) -> Surface:
        source, _, _, (width, height), angle = placing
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


def surface_of(picture: Image.Image) -> Surface:
    """In the byte order that pygame blits fastest. Strip by strip, since a map is large."""
    rgba = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    surface = Surface(rgba.size, pygame.SRCALPHA, 32, _BGRA)
    pixels = surface.get_buffer()
    for top in range(0, rgba.height, _STRIP):
        strip = rgba.crop((0, top, rgba.width, min(top + _STRIP, rgba.height)))
        pixels.write(strip.tobytes("raw", "BGRA"), top * surface.get_pitch())
    return surface


def with_alpha(surface: Surface) -> Surface:
    """In the byte order that pygame blends fastest."""
    if surface.get_masks() == _BGRA:
        return surface
    return surface.convert(Surface((1, 1), pygame.SRCALPHA, 32, _BGRA))


def _is_copied(placing: Placing) -> bool:
    source = placing.source
    plain = isinstance(source, Cutting) and not source.colour_key
    return plain and placing.tint == WHITE and placing.is_exact


def _clipped(box: Box, table: Rect) -> Rect | None:
    """A box may lie further out than a `Rect` can count."""
    left, top = max(box.x, table.left), max(box.y, table.top)
    right, bottom = min(box.x + box.width, table.right), min(box.y + box.height, table.bottom)
    return Rect(left, top, right - left, bottom - top) if left < right and top < bottom else None


def _bands_of(area: Rect) -> range:
    return range(area.top // _BAND, (area.bottom - 1) // _BAND + 1)


def _decoded(path: Path) -> Surface:
    """Pygame spares a copy of an ordinary picture. Pillow reads the others, and tells of damage."""
    with blaming(f"picture {path.name}"), opened_picture(path) as picture:
        ending, data = _ENDINGS.get(picture.format or ""), read_bytes(path)
        ordinary = picture.mode in ("RGB", "RGBA") and "transparency" not in picture.info
        size = picture.size
    if ordinary and ending and data.endswith(ending):
        with suppress(pygame.error):
            surface = pygame.image.load(BytesIO(data))
            return with_alpha(surface) if surface.get_masks()[3] else surface
    return surface_of(Sheets().cut(Cutting(path, Box(0, 0, *size))))
