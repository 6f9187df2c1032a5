"""Ships in flight, their weapons and their ends."""

import math
from collections.abc import Callable
from random import Random

import pygame

from game.board.lines import between
from game.engine.records import PieceId, Point
from game.ui.board.effects import Burst, Effect, eased
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.art import ghostly
from game.ui.kit.theme import Colour, faded
from game.ui.scenes.knight_hawks.berths import Berth
from game.ui.scenes.knight_hawks.geometry import bearing, toward

MASK = "#BFE6FF"
_CABLE_SPREAD = 56
Picture = Callable[[Pen], pygame.Surface]


class Flight(Effect):
    """A move, from the middle of one hex to another's. The ship swings through each turn."""

    path: tuple[Point, ...]
    last_heading: float

    def place(self, t: float) -> Point:
        legs = len(self.path) - 1
        flown = eased(t) * legs
        leg = min(int(flown), legs - 1)
        return between(self.path[leg], self.path[leg + 1], flown - leg)

    def heading(self, t: float) -> float:
        legs = len(self.path) - 1
        flown = eased(t) * legs
        corner = max(1, round(flown))
        into, out = self._heading(corner - 1), self._heading(corner)
        share = max(0, flown - corner + 0.5) * (2 if corner == legs else 1)
        return into + ((out - into + 180) % 360 - 180) * share

    def _heading(self, leg: int) -> float:
        if leg == len(self.path) - 1:
            return self.last_heading
        return bearing(self.path[leg], self.path[leg + 1])


class Reberthing(Effect):
    """Ships slide and swell from their old berths to their new. It gives only what is left of
    the difference, so that several add up, and a ship in flight takes it along."""

    changes: dict[PieceId, tuple[Berth, Berth]]
    delay: float = 0
    """The share of its length for which they stay as they were."""

    def applied(self, ship: PieceId, berth: Berth, t: float) -> Berth:
        if ship not in self.changes:
            return berth
        old, new = self.changes[ship]
        left = 1 - eased(max(0, t - self.delay) / (1 - self.delay))
        x, y = berth.at + (old.offset - new.offset) * left
        span, room = (old.span / new.span) ** left, (old.room / new.room) ** left
        return berth._replace(at=(x, y), span=berth.span * span, room=berth.room * room)


class Caught(Effect):
    """A ship where a shot caught it, and the line of that shot."""

    start: Point
    end: Point
    colour: Colour
    ship: Picture

    def draw(self, pen: Pen, t: float) -> None:
        pen.sprite(self.ship(pen), self.end)
        pen.line([self.start, self.end], self.colour, 2, dash=7)


class Salvo(Effect):
    """A shot. `passing` shows the target where it was caught, if it has since flown on."""

    start: Point
    end: Point
    hits: bool
    colour: Colour
    passing: Picture | None = None

    @property
    def finish(self) -> Point:
        if self.hits:
            return self.end
        way = bearing(self.start, self.end)
        return toward(toward(self.end, way, 1.4), way + 90, 0.8)

    def draw(self, pen: Pen, t: float) -> None:
        if self.passing:
            pen.sprite(self.passing(pen), self.end)
        pen.glow(self.start, 0.8, self.colour, 1 - 2 * t)
        self.draw_shot(pen, t)
        if self.hits and t > 0.6:
            Burst(self.end, 0.7, self.colour, 8).draw(pen, (t - 0.6) / 0.4)

    def draw_shot(self, pen: Pen, t: float) -> None:
        raise NotImplementedError

    def stilled(self) -> Effect | None:
        if self.passing is None:
            return None
        return Caught(self.start, self.end, self.colour, self.passing, length=self.length)


class Beam(Salvo):
    def draw_shot(self, pen: Pen, t: float) -> None:
        ends = [self.start, between(self.start, self.finish, min(1, round(t * 5, 1)))]
        strength = round(min(1, 3 * (1 - t)), 1)
        pen.line(ends, faded(self.colour, 0.6 * strength), 7)
        pen.line(ends, faded(theme.WHITE, strength), 2)
        pen.glow(ends[1], 0.6, self.colour, strength)


class Rocket(Salvo):
    size: float = 0.3

    def draw_shot(self, pen: Pen, t: float) -> None:
        for puff in range(14, -1, -1):
            share = t / 0.62 - puff * 0.035
            if 0 <= share <= 1:
                straight = between(self.start, self.finish, share**1.5)
                bow = 0.5 * math.sin(math.pi * share)
                at = toward(straight, bearing(self.start, self.finish) + 90, bow)
                pen.glow(at, self.size * (1.6 - puff / 14), self.colour, 1 - puff / 15)
                pen.glow(at, self.size * 0.7, theme.WHITE, 1 - puff / 4)


class Explosion(Effect):
    at: Point
    radius: float
    wreck: Picture

    def draw(self, pen: Pen, t: float) -> None:
        pen.sprite(ghostly(self.wreck(pen), 1.5 - 3 * t), self.at)
        rng = Random(1)
        for blast in range(5):
            if 0 < (age := (t - 0.08 * blast) / 0.5) < 1:
                at = toward(self.at, rng.uniform(0, 360), self.radius * 0.25)
                Burst(at, self.radius * 0.4, "#FFC45A", 5 + blast).draw(pen, age)
        if t > 0.25:
            Burst(self.at, self.radius, "#FF7A1E", 26).draw(pen, (t - 0.25) / 0.75)


class Ripple(Effect):
    """Rings that spread from a ship: a screen going up, or a change of hands."""

    at: Point
    radius: float
    colour: Colour

    def draw(self, pen: Pen, t: float) -> None:
        pen.glow(self.at, self.radius * 1.3, self.colour, 0.7 * math.sin(math.pi * t))
        for delay in (0, 0.2, 0.4):
            if 0 < (age := (t - delay) / 0.6) < 1:
                pen.ring(self.at, self.radius * eased(age), faded(self.colour, round(1 - age, 1)))


class Cables(Effect):
    """Grappling lines that shoot across, or are reeled in."""

    start: Point
    end: Point
    colour: Colour
    parting: bool = False

    def draw(self, pen: Pen, t: float) -> None:
        draw_cables(pen, self.start, self.end, self.colour, eased(1 - t if self.parting else t))
        Ripple(self.end, 1.4, self.colour).draw(pen, t)


def draw_cables(pen: Pen, start: Point, end: Point, colour: Colour, share: float = 1) -> None:
    way, gap = bearing(start, end), math.dist(start, end)
    size = min(gap, _CABLE_SPREAD * pen.canvas.scale / pen.camera.zoom)
    for side in (-1, 0, 1):
        port = toward(toward(start, way, size * 0.2), way + 90, side * size * 0.1)
        hook = between(
            port, toward(toward(end, way, -size * 0.25), way + 90, side * size * 0.25), share
        )
        pen.quick_line([port, hook], theme.lighter(colour, 0.5), 1)
        pen.ring(hook, 2 * pen.canvas.scale / pen.camera.zoom, theme.WHITE, 1, colour)
