"""Animations. Each is a function of `t`, which runs from 0 to 1 over its `length` in seconds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random

import pygame
from pygame import Vector2
from shapely import LineString

from game.engine.records import PieceId, Point
from game.ui.board.pen import Pen
from game.ui.kit import svg, theme
from game.ui.kit.art import ghostly
from game.ui.kit.theme import Colour, faded


def eased(t: float) -> float:
    return t * t * (3 - 2 * t)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@dataclass(kw_only=True)
class Effect:
    length: float = 0.4
    hold: float = 1.0
    """The share of its length for which the next event waits."""
    sound: str = ""
    piece: PieceId = ""
    """The piece that `place` moves."""

    def place(self, t: float) -> Point | None:
        return None

    def draw(self, pen: Pen, t: float) -> None:
        """Draw over the pieces."""


@dataclass
class Travel(Effect):
    path: tuple[Point, ...]

    @cached_property
    def _line(self) -> LineString:
        return LineString(self.path)

    def place(self, t: float) -> Point:
        point = self._line.interpolate(eased(t) * self._line.length)
        return point.x, point.y


@dataclass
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


@dataclass
class Missile(Effect):
    start: Point
    end: Point
    colour: Colour = "#FFF2CF"

    def draw(self, pen: Pen, t: float) -> None:
        tail = min(0.5, 1.4 / max(math.dist(self.start, self.end), 0.1))
        head = between(self.start, self.end, t)
        pen.glow(head, 0.5, self.colour, 0.6)
        pen.arrow([between(self.start, self.end, max(0, t - tail)), head], self.colour, 2)


@dataclass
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


@dataclass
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


@dataclass
class Callout(Effect):
    """A few words that rise from the board."""

    at: Point
    words: str
    colour: Colour = theme.GOLD

    def draw(self, pen: Pen, t: float) -> None:
        pen.pill(self.at, self.words, self.colour, below=-30 - 14 * eased(t))


@dataclass
class Fireball(Effect):
    """Billowing flame that cools into smoke."""

    at: Point
    radius: float

    def draw(self, pen: Pen, t: float) -> None:
        size, rng, body = min(600, pen.px(2.6 * self.radius)), Random(4), ""
        spread, heat = 1 - (1 - t) ** 4, max(0, 1 - 1.5 * t)
        layers = (
            ("#3A2418", 1, 1),
            ("#D8401A", 0.85, heat + 0.3),
            ("#FFA23C", 0.62, heat + 0.1),
            ("#FFF3C0", 0.36, heat),
        )
        for colour, reach, left in layers:
            for n in range(11):
                x, y = Vector2(62 * reach * spread * rng.uniform(0.5, 1), 0).rotate(
                    n * 33 + rng.uniform(0, 30)
                )
                puff = rng.uniform(24, 38) * spread * min(1, left) * (0.5 + reach / 2)
                body += svg.circle(x, y, puff, svg.paint(faded(colour, 0.75)))
        flames = pygame.transform.box_blur(
            svg.draw(body, (size, size), (-110, -110, 220, 220)), 1 + size // 90
        )
        pen.sprite(ghostly(flames, 3 * (1 - t)), self.at)


@dataclass
class Together(Effect):
    parts: tuple[Effect, ...]

    def draw(self, pen: Pen, t: float) -> None:
        for part in self.parts:
            part.draw(pen, t)
