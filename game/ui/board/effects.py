"""Animations. Each is a function of `t`, which runs from 0 to 1 over its `length` in seconds."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from random import Random

import pygame
from msgspec import Struct
from pygame import Vector2
from shapely import LineString

from game.board.lines import between
from game.engine.records import PieceId, Point
from game.ui.board.pen import Pen
from game.ui.kit import svg, theme
from game.ui.kit.art import ghostly
from game.ui.kit.theme import Colour, faded


def eased(t: float) -> float:
    return t * t * (3 - 2 * t)


class Effect(Struct, kw_only=True):
    length: float = 0.4
    hold: float = 1.0
    """The share of its length for which the next event waits."""
    sound: str = ""
    piece: PieceId = ""
    """The piece that `place` moves."""
    low: bool = False
    """Whether it is drawn under the pieces, and not over them."""

    def place(self, t: float) -> Point | None:
        return None

    def draw(self, pen: Pen, t: float) -> None:
        """Draw it as it is at that moment."""

    def stilled(self) -> "Effect | None":
        """For reduced motion: a fixed picture of whatever only this effect shows."""
        return None


class Playing(Struct):
    effect: Effect
    age: float = 0

    @property
    def t(self) -> float:
        return min(1, self.age / self.effect.length)


class Travel(Effect, dict=True):
    path: tuple[Point, ...]

    @cached_property
    def _line(self) -> LineString:
        return LineString(self.path)

    def place(self, t: float) -> Point:
        point = self._line.interpolate(eased(t) * self._line.length)
        return point.x, point.y


class Blow(Effect):
    """A lunge at the enemy, and the slash as it lands."""

    start: Point
    end: Point

    def place(self, t: float) -> Point:
        return between(self.start, self.end, 0.35 * math.sin(math.pi * min(1, t * 1.6)))

    def draw(self, pen: Pen, t: float) -> None:
        if 0.2 < t < 0.9 and self.start != self.end:
            across = (Vector2(self.end) - self.start).normalize().rotate(65) * 0.6
            first, last = (Vector2(self.end) + across * side for side in (-1, min(1, t * 5 - 2)))
            pen.line([(first.x, first.y), (last.x, last.y)], faded(theme.WHITE, 1.6 - 1.7 * t), 2.5)


class Missile(Effect):
    start: Point
    end: Point
    colour: Colour = "#FFF2CF"

    def draw(self, pen: Pen, t: float) -> None:
        tail = min(0.5, 1.4 / max(math.dist(self.start, self.end), 0.1))
        head = between(self.start, self.end, t)
        pen.glow(head, 0.5, self.colour, 0.6)
        pen.arrow([between(self.start, self.end, max(0, t - tail)), head], self.colour, 2)


class Burst(Effect):
    """A flash, a ring and flying sparks: a wound, a blast, poison or a spell, by its colour."""

    at: Point
    radius: float
    colour: Colour
    sparks: int = 12

    def draw(self, pen: Pen, t: float) -> None:
        spread = 1 - (1 - t) ** 3
        pen.glow(self.at, self.radius * 1.5, self.colour, 1.2 * (1 - t))
        pen.glow(self.at, self.radius * 0.8, "#FFF6D8", 1.2 - 2 * t)
        pen.ring(self.at, self.radius * spread, faded(self.colour, round(1 - t, 1)), 2.5)
        rng = Random(self.sparks)
        for _ in range(self.sparks):
            flown = Vector2(self.radius * spread * rng.uniform(0.4, 1.25), 0).rotate(
                rng.uniform(0, 360)
            )
            size = self.radius * rng.uniform(0.12, 0.3)
            pen.glow((self.at[0] + flown.x, self.at[1] + flown.y), size, self.colour, 2 * (1 - t))


class Vanish(Effect):
    """A picture that fades as it grows or shrinks: a canopy lifted, a tent falling, a casualty."""

    at: Point
    picture: Callable[[Pen], pygame.Surface | None]
    growth: float = 0
    drift: Point = (0, 0)

    def draw(self, pen: Pen, t: float) -> None:
        if picture := self.picture(pen):
            picture = pygame.transform.smoothscale_by(picture, 1 + self.growth * eased(t))
            at = (self.at[0] + self.drift[0] * eased(t), self.at[1] + self.drift[1] * eased(t))
            pen.sprite(ghostly(picture, 1 - t * t), at)


class Linger(Effect):
    """A picture that stays as it was, until the event that tells what became of it."""

    at: Point
    picture: Callable[[Pen], pygame.Surface]

    def draw(self, pen: Pen, t: float) -> None:
        pen.sprite(self.picture(pen), self.at)


class Callout(Effect):
    """A few words that rise from the board."""

    at: Point
    words: str
    colour: Colour = theme.GOLD
    clearance: float = 0
    """How far above the point it starts, in board units."""

    def draw(self, pen: Pen, t: float) -> None:
        at = (self.at[0], self.at[1] - self.clearance)
        pen.pill(at, self.words, self.colour, below=-30 - 14 * eased(t))


class Fireball(Effect):
    """Billowing flame that throws out splinters and cools into smoke."""

    at: Point
    radius: float

    def draw(self, pen: Pen, t: float) -> None:
        size, spread = pen.px(3 * self.radius), 1 - (1 - t) ** 6
        pen.glow(self.at, self.radius * 2.2, theme.FIRE, 1 - t)
        flames = _flames(min(size, _SPAN), t, spread)
        flames = pygame.transform.smoothscale(flames, (size, size))
        _throw_splinters(flames, t, spread)
        flames.set_alpha(round(255 * min(4 * (1 - t), 1)))
        pen.sprite(flames, self.at)


_SPAN = 300
"""A fireball's picture is so many of its own units across."""
_MODEL_PUFF = 40
# Each layer's colour, its reach, and the moment at which it has burnt away.
_FLAMES = (
    ("#2E1C14", 1.08, 2.0),
    ("#C92F10", 1.0, 1.0),
    ("#FF7A14", 0.84, 0.92),
    ("#FFC83A", 0.62, 0.8),
    ("#FFFBE0", 0.4, 0.66),
)


def _flames(pixels: int, t: float, spread: float) -> pygame.Surface:
    rng, picture = Random(4), pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    middle, unit = Vector2(picture.size) / 2, pixels / _SPAN
    for number, (colour, reach, gone) in enumerate(_FLAMES):
        left = min(1, max(0, 3 * (gone - t))) * spread
        for n in range(26):
            far = 72 * reach * spread * math.sqrt(n / 25)
            at = Vector2(far, 0).rotate(n * 137.5 + rng.uniform(0, 40) + 25 * t)
            if (radius := round(rng.uniform(20, 36) * reach * left * unit)) > 1:
                puff = _puff(radius, faded(colour, 0.95 if number else 0.5))
                picture.blit(puff, puff.get_rect(center=middle + at * unit))
    return picture


@lru_cache(maxsize=160)
def _puff(radius: int, colour: Colour) -> pygame.Surface:
    """Solid for two thirds of its radius, and fading from there."""
    if radius != _MODEL_PUFF:
        return pygame.transform.smoothscale(_puff(_MODEL_PUFF, colour), (2 * radius,) * 2)
    body = svg.radial("p", (0, 0), 1, colour, colour, colour, faded(colour, 0))
    body += svg.rect((-1, -1, 2, 2), 0, svg.paint("url(#p)"))
    return svg.draw(body, (2 * radius,) * 2, (-1, -1, 2, 2))


def _throw_splinters(picture: pygame.Surface, t: float, spread: float) -> None:
    rng, middle, unit = Random(9), Vector2(picture.size) / 2, picture.width / _SPAN
    for n in range(34):
        way = Vector2(unit, 0).rotate(n * 137.5)
        head = middle + way * rng.uniform(70, 125) * (0.85 * spread + 0.25 * t)
        if n % 3:
            tail, colour, width = head - way * 22 * (1 - t), "#FFE49A", 1.6
        else:
            tail, colour, width = head - way.rotate(n * 50 + 400 * t) * 13, "#4A2A12", 5
        pygame.draw.aaline(picture, colour, head, tail, max(1, round(width * unit)))


class Together(Effect):
    parts: tuple[Effect, ...]

    def draw(self, pen: Pen, t: float) -> None:
        for part in self.parts:
            part.draw(pen, t)
