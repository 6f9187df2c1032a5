"""The canvas: drawing in layout units at one scale, and noting what can be clicked."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import pygame
from msgspec import Struct
from pygame import FRect

from game.engine.records import Point
from game.ui.kit import svg, text, theme
from game.ui.kit.commands import Command
from game.ui.kit.text import Rich, Run
from game.ui.kit.theme import Colour, Style

LAYOUT = (1600, 900)
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
Fill = Colour | tuple[Colour, ...]
"""A colour, or a gradient's colours from top to bottom."""


class Spot(Struct, frozen=True):
    """An area that takes the mouse from whatever lies under it, and may run a command."""

    area: FRect
    command: Command | None
    focusable: bool = True


class Canvas:
    """One frame. A text's y is the middle of its capitals."""

    def __init__(self, surface: pygame.Surface, magnified: float = 1.0) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = round(min(width / LAYOUT[0], height / LAYOUT[1]) * magnified, 4)
        self.area = FRect(0, 0, width / self.scale, height / self.scale)
        self.pointer: Point = (-1, -1)
        self.spots: list[Spot] = []
        self.shows_last_frame = False
        """Whether the surface holds just what this screen last drew, and only the mouse has
        moved since."""

    def pixels(self, area: FRect) -> pygame.Rect:
        left, top = round(area.left * self.scale), round(area.top * self.scale)
        right, bottom = round(area.right * self.scale), round(area.bottom * self.scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    @contextmanager
    def clipped(self, area: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def spot(self, area: FRect, command: Command | None = None, *, focusable: bool = True) -> bool:
        """Claim an area for the mouse; true if the pointer is over it."""
        self.spots.append(Spot(FRect(area), command, focusable and command is not None))
        return area.collidepoint(self.pointer)

    def spot_at(self, point: Point) -> Spot | None:
        return next((it for it in reversed(self.spots) if it.area.collidepoint(point)), None)

    def fill(self, area: FRect, colour: Colour) -> None:
        pixels = self.pixels(area)
        pixels.size = (max(1, pixels.w), max(1, pixels.h))
        if len(colour) == 7:
            self.surface.fill(colour, pixels)
        else:
            self.surface.blit(_veil(pixels.size, colour), pixels)

    def box(self, area: FRect, fill: Fill, border: Colour = "", radius: float = 10) -> None:
        pixels = self.pixels(area)
        picture = _box(pixels.size, fill, border, radius * self.scale, self.px(1))
        self.surface.blit(picture, pixels)

    def panel(self, area: FRect, border: Colour = theme.LINE, *, floating: bool = False) -> None:
        """The standard dark panel. One that floats over the board casts a shadow."""
        if floating:
            self.box(area.inflate(8, 8).move(0, 3), "#00000030", radius=14)
        self.box(area, ("#1F2631F8", "#171C25F8"), border)

    def picture(self, picture: pygame.Surface, centre: Point) -> None:
        x, y = round(centre[0] * self.scale), round(centre[1] * self.scale)
        self.surface.blit(picture, (x - picture.width // 2, y - picture.height // 2))

    def icon(self, key: str, centre: Point, size: float, colour: Colour = theme.TEXT) -> None:
        self.picture(svg.emblem(key, self.px(size), colour), centre)

    def text(
        self,
        words: str,
        at: Point,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: float = LEFT,
        room: float = 1e6,
    ) -> float:
        """Draw one line, shortened to the room, and give its width."""
        picture, width = _lettered(words, style, colour, room, self.scale)
        if picture is not None:
            x, y = round((at[0] - width * align) * self.scale), round(at[1] * self.scale)
            self.surface.blit(picture, (x, y - picture.height // 2))
        return width

    def paragraph(
        self,
        words: Rich,
        at: Point,
        room: float,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: float = LEFT,
    ) -> float:
        """Draw wrapped text whose first line is at `at`, and give its height."""
        for run, own, (x, y), left in _laid_out(words, style, room, align):
            self.text(run.text, (at[0] + x, at[1] + y), own, run.colour or colour, room=left)
        return height_of(words, style, room)


def height_of(words: Rich, style: Style, room: float) -> float:
    return len(text.wrapped(words, style, room)) * style.leading


def centred(area: FRect, width: float, height: float) -> FRect:
    return FRect(area.centerx - width / 2, area.centery - height / 2, width, height)


@lru_cache(maxsize=1024)
def _lettered(
    words: str, style: Style, colour: Colour, room: float, scale: float
) -> tuple[pygame.Surface | None, float]:
    words = text.shortened(words, style, room)
    picture = text.picture(words, style, colour, scale) if words.strip() else None
    return picture, text.width(words, style)


@lru_cache(maxsize=512)
def _laid_out(
    words: Rich, style: Style, room: float, align: float
) -> list[tuple[Run, Style, Point, float]]:
    """Each run of a paragraph with its style, its place and the room that is left for it."""
    runs = []
    for number, line in enumerate(text.wrapped(words, style, room)):
        x = -text.line_width(line, style) * align
        # A full line's last space hangs over the edge.
        limit = x + room + max(6, style.size / 2)
        for run in line:
            own, left = text.style_of(run, style), max(limit - x, 8)
            runs.append((run, own, (x, number * style.leading), left))
            x += text.width(text.shortened(run.text, own, left), own)
    return runs


@lru_cache(maxsize=4)
def _veil(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill(colour)
    return veil


@lru_cache(maxsize=192)
def _box(
    size: tuple[int, int], fill: Fill, border: Colour, radius: float, line: int
) -> pygame.Surface:
    """A rounded box. Only its two ends are rasterised; the middle column is stretched."""
    width, height = max(1, size[0]), max(1, size[1])
    end = int(radius) + line + 1
    drawn = min(width, 2 * end + 1)
    inset = line / 2 if border else 0
    body = "" if isinstance(fill, str) else svg.linear("f", (0, 0), (0, height), *fill)
    look = svg.paint(fill if isinstance(fill, str) else "url(#f)", border, line)
    body += svg.rect((inset, inset, drawn - 2 * inset, height - 2 * inset), radius, look)
    narrow = svg.draw(body, (drawn, height))
    if drawn == width:
        return narrow
    box = pygame.transform.scale(narrow.subsurface(end, 0, 1, height), (width, height))
    for source, place in ((0, 0), (end + 1, width - end)):
        box.fill(0, (place, 0, end, height))
        box.blit(narrow, (place, 0), (source, 0, end, height), pygame.BLEND_RGBA_MAX)
    return box
