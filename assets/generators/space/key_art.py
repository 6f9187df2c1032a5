"""The convoy under attack, for the menu's cover, and a sky for the ship card's header."""

import math
from random import Random

import numpy as np

from assets.generators.paint import ART, Point, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import bell, darken, mix, ramp, rgb
from assets.generators.space.hexes import PIRATES, UPF
from assets.generators.space.sky import nebula, stars

FLEETS = (
    ("fighter", PIRATES, 40, -36, 128, 9),
    ("fighter", PIRATES, 71, -9, 172, 11),
    ("scout", PIRATES, 18, -33, 112, 14),
    ("frigate", PIRATES, 58, -25, 152, 27),
    ("fighter", UPF, -52, -20, -16, 10),
    ("destroyer", UPF, -22, -14, -14, 33),
    ("freighter", UPF, 12, 11, -14, 48),
    ("scout", UPF, -38, 27, -14, 22),
    ("fighter", UPF, 56, 17, -32, 14),
)
"""Each ship's class, side, place, heading and length, from the farthest to the nearest."""


def _planet(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A banded giant, lit from the upper left."""
    across, down = (canvas.x - x) / radius, (canvas.y - y) / radius
    out = np.hypot(across, down)
    bulge = np.sqrt((1 - out**2).clip(0))
    latitude = 0.9 * down + 0.35 * across + 0.35 * bulge + 0.012 * canvas.noise(12, 8, 5, down=5)
    bands = (
        0.6 * np.sin(latitude * 23) + 0.3 * np.sin(latitude * 59) + 0.15 * np.sin(latitude * 140)
    )
    sun = (-0.6 * across - 0.68 * down - 0.12).clip(0, 1)
    surface = (
        mix("#3a70b4", "#a4cce0", ramp(-1.3, 1.3, bands)) * (0.04 + 0.95 * sun**1.4)[..., None]
    )
    canvas.paint(canvas.inside((1 - out) * radius), surface)
    air = (0.6 * bell(out - 1, 0.012) + 0.3 * bell(out - 0.99, 0.06)) * sun
    canvas.colour = canvas.colour + air[..., None] * rgb("#6cc8ff")


def _ship(name: str, colour: str) -> str:
    """A ship's drawing in a side's colours, 100 units long and centred on the origin."""
    document = (ART / "ships" / f"{name}.svg").read_text("utf-8")
    body = document[document.index(">") + 1 : document.rindex("</svg>")]
    body = body.replace("#FF00FF", colour).replace("#800080", darken(colour, 0.5))
    return svg.place(body, -50, -50)


def _beam(start: Point, end: Point, colour: str) -> str:
    sheath = "".join(svg.line([start, end], colour, width, 0.16) for width in (1.9, 1.2, 0.7, 0.5))
    return sheath + svg.line([start, end], "#ffffff", 0.18) + svg.glow(*start, 3, colour)


def _hit(x: float, y: float, chance: Random) -> str:
    shapes = svg.glow(0, 0, 13, "#ff8a3c", 0.85)
    for _ in range(34):
        turn, reach = chance.uniform(0, 360), chance.uniform(2, 8)
        spark = svg.polar(reach * 0.65, turn), svg.polar(reach, turn)
        shapes += svg.line(spark, "#ffd890", 0.12, chance.uniform(0.4, 1))
    shapes += svg.glow(0, 0, 6, "#fff0b0") + svg.glow(0, 0, 3.5, "#ffffff")
    return svg.place(shapes, x, y)


def cover() -> Canvas:
    canvas, chance = Canvas(160, 90, pixels=10, samples=1), Random(3)
    nebula(canvas, 1.7)
    stars(canvas, 5)
    _planet(canvas, 58, 74, 66)
    for name, ink, x, y, heading, length in FLEETS:
        colour = "#{:02x}{:02x}{:02x}".format(*ink)
        wake = svg.linear((-36, 0), (-150, 0), ("#6fd0ff", 0.3), ("#6fd0ff", 0))
        trail = svg.polygon([(-36, -9), (-150, 0), (-36, 9)], wake)
        canvas.draw(
            svg.place(trail + svg.glow(-42, 0, 36, "#6fd0ff", 0.5), x, y, heading, length / 100)
        )
        hull = canvas.draw(svg.place(_ship(name, colour), x, y, heading, length / 100))
        away = (canvas.x - x + 2 * (canvas.y - y)) / (length * math.sqrt(5))
        canvas.colour = canvas.colour * mix("#ffffff", "#7880b0", hull * ramp(-0.25, 0.4, away))
    canvas.draw(_beam((-7, -17.7), (51, -23), "#58c0ff") + _hit(51, -23, chance))
    canvas.draw(_beam((65, -8), (19, 0), "#ff6a40") + _hit(19, 0, chance))
    canvas.tint(1 - 0.3 * ramp(55, 105, canvas.distance()))
    return canvas


def backdrop() -> Canvas:
    canvas = Canvas(160, 160 * 390 / 924, pixels=924 / 160)
    nebula(canvas, 1.9)
    stars(canvas, 7)
    return canvas
