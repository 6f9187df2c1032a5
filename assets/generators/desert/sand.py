"""The open sand, and the dunes that stand on it."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image

from assets.generators.paint import FINE, Point, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import Field, bell, mix, ramp
from assets.generators.paint.masonry import pebble
from assets.generators.paint.tilesets import Property, Shape, Tile

TABLE = 48
DARK_SAND, PALE_SAND = "#d7ac6c", "#e8c98f"
TRAILS = (
    ((3, 3), (9, 5), (13, 2), (24, 4)),
    ((-2, -2), (-8, -7), (-3, -13), (-7, -24)),
    ((-2, 2), (-9, 8), (-10, 14), (-19, 24)),
)
"""Footpaths out of the camp, as cubic curves."""


def _ripples(canvas: Canvas, seed: int, bend: Field) -> Field:
    """Wind ripples between about -1 and 1: steeper on one side, wandering and forking."""
    wander = canvas.noise(7, seed) * 0.55 + canvas.noise(1.9, seed + 1) * 0.14
    wander += canvas.noise(0.6, seed + 2) * 0.025
    phase = (canvas.x * 0.55 + canvas.y * 0.83 + wander + bend) * 14.5
    return np.asarray(np.sin(phase) + 0.3 * np.sin(2 * phase + 1))


def _footprints(random: Random, trail: tuple[Point, ...]) -> str:
    share = np.linspace(0, 1, 75)[:, None]
    weights = [math.comb(3, n) * share**n * (1 - share) ** (3 - n) for n in range(4)]
    steps = np.hstack(weights) @ np.array(trail)
    shapes = ""
    for index, ((x, y), (dx, dy)) in enumerate(zip(steps, np.diff(steps, axis=0), strict=False)):
        side = (-0.09, 0.09)[index % 2] + random.gauss(0, 0.02)
        foot = svg.ellipse(0, side, 0.085, 0.04, "#8b6236", opacity=random.uniform(0.15, 0.4))
        shapes += svg.place(foot, x, y, math.degrees(math.atan2(dy, dx)))
    return shapes


def _tuft(random: Random) -> str:
    blades = ""
    for _ in range(16):
        tip = svg.polar(random.uniform(0.1, 0.3), random.uniform(0, 360))
        blades += svg.line([(0, 0), tip], random.choice(("#8f8a48", "#a89a55", "#77743c")), 0.028)
    return blades


def _litter(random: Random) -> str:
    """Grit and dry grass, all far smaller than a base so that none passes for terrain."""
    shapes = ""
    for _ in range(64):
        x, y = random.uniform(-23, 23), random.uniform(-23, 23)
        if max(abs(x), abs(y)) < 7:
            continue
        if random.random() < 0.55:
            shapes += svg.place(_tuft(random), x, y)
        for _ in range(random.randint(2, 7)):
            stone = pebble(random, random.uniform(0.035, 0.11), "#b2946a")
            shapes += svg.place(stone, random.gauss(x, 0.45), random.gauss(y, 0.35))
    return shapes


def ground() -> Image.Image:
    """The whole table: rippled sand, trodden smooth in the camp."""
    canvas, random = Canvas(TABLE, TABLE, samples=1), Random(1)
    swell, patches, lumps = canvas.noise(9, 1, 2), canvas.noise(2, 2, 3), canvas.noise(0.35, 3, 2)
    camp = ramp(10, 5.5, canvas.distance() + patches * 0.6)
    colour = mix(DARK_SAND, PALE_SAND, ramp(-1.7, 1.5, swell))
    colour = mix(colour, "#d49c5c", ramp(0, 1.8, canvas.noise(11, 4, 3)) * 0.45)
    colour = mix(colour, "#c99d66", camp * (0.3 + 0.3 * ramp(-1.2, 1, patches)))
    drift = np.sin((canvas.x * 0.5 + canvas.y * 0.86) * 0.8 + canvas.noise(10, 5) * 2.2)
    wind = (0.75 + 0.45 * canvas.noise(4.5, 6)).clip(0.08, 1.3) * (1 - 0.9 * camp)
    height = _ripples(canvas, 7, drift * 0.25) * 0.0075 * wind + lumps * (0.001 + 0.005 * camp)
    height += swell * 0.11 + drift * 0.1 * (1 - camp) + patches * 0.008
    canvas.paint(np.ones_like(camp), colour, height)
    canvas.draw("".join(_footprints(random, trail) for trail in TRAILS))
    litter, cover = canvas.render(_litter(random))
    canvas.paint(canvas.blur(np.roll(cover, (2, 2), (0, 1)), 0.02) * 0.5, "#7a5030")
    canvas.paint(cover * 0.9, litter)
    canvas.tint(1 + canvas.noise(0.03, 10) * 0.013)
    canvas.light()
    rim = ramp(17, 36, canvas.distance())
    canvas.colour = canvas.colour * mix("#ffffff", "#e0cdbd", rim)
    return canvas.image()


@dataclass(frozen=True)
class Dune:
    """A crescent of sand. `length` and `width` are half its extent along and across the crest."""

    name: str
    size: Point
    length: float
    width: float
    angle: float
    seed: int

    def section(self, along: Field) -> tuple[Field, Field]:
        """The middle of the dune, and its half-width, at each distance along it."""
        share = along / self.length
        middle = 1.5 * share**2 - 0.35 + 0.3 * np.sin(share * 4 + self.seed)
        return middle, self.width * (1 - share**2).clip(1e-4) ** 0.62

    def outline(self) -> list[Point]:
        turns = np.linspace(0, 2 * np.pi, 20, endpoint=False)
        along = np.cos(turns) * self.length * 0.985
        middle, half = self.section(along)
        across = middle + np.sign(np.sin(turns).round(6)) * half
        cos, sin = svg.polar(1, self.angle)
        return [(u * cos - v * sin, u * sin + v * cos) for u, v in zip(along, across, strict=True)]

    def tile(self) -> Tile:
        canvas = Canvas(*self.size)
        cos, sin = svg.polar(1, self.angle)
        along = canvas.x * cos + canvas.y * sin
        middle, half = self.section(along)
        across = (canvas.y * cos - canvas.x * sin - middle) / half
        crest = 0.12 + 0.24 * np.sin(along * 0.95 + self.seed * 2)
        windward = ((1 + across) / (1 + crest)).clip(0)
        lee = ((1 - across) / (1 - crest)).clip(0)
        rise = np.minimum(windward**1.15, lee**1.35)
        sheltered = canvas.inside((across - crest) * half)
        height = rise * half * 0.46
        ripples = _ripples(canvas, self.seed, height * 1.3) * 0.011 * (1 - 0.75 * sheltered)
        depth = np.minimum((1 - np.abs(across)) * half, self.length - np.abs(along))
        colour = mix("#d8ac6c", "#e2bf84", ramp(0, 0.9, rise))
        colour = mix(colour, "#d9a262", sheltered * 0.8)
        canvas.paint(bell(depth, 0.3) * 0.26, "#a5723e")
        canvas.paint(ramp(-0.1, 0.4, depth), colour)
        canvas.paint(
            bell((across - crest) * half + 0.03, 0.04) * ramp(0, 0.4, depth) / 2, "#fff0c8"
        )
        canvas.height = canvas.blur(height, 0.02) + ripples
        canvas.tint(1 + canvas.noise(0.03, self.seed) * 0.015)
        canvas.light("#a4857f")
        properties: dict[str, Property] = {"label": self.name.replace("-", " "), "placeable": True}
        return Tile(
            self.name, canvas.image(FINE), "dune", [Shape("dune", self.outline())], properties
        )


def dunes() -> list[Tile]:
    return [
        Dune("long-dune", (13.5, 8), 5.7, 2.3, -10, 1).tile(),
        Dune("high-dune", (11, 11), 5.2, 2.5, -48, 3).tile(),
    ]
