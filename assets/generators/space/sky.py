"""Nebulae and stars, on a canvas 160 units wide."""

from random import Random

import numpy as np

from assets.generators.paint import svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import bell, ramp, rgb

VOID = "#070b18"
CLOUDS = (
    (52, -22, 44, "#6b2f96", 0.52),
    (64, -28, 20, "#d9607a", 0.2),
    (-42, -14, 50, "#14508a", 0.56),
    (12, 34, 42, "#12606e", 0.32),
    (6, -4, 36, "#2c2c86", 0.3),
)
"""Each cloud's middle, reach, colour and brightness."""
STARLIGHT = "#ffffff", "#bcd4ff", "#ffe2bd"


def nebula(canvas: Canvas, brightness: float) -> None:
    canvas.paint(np.ones_like(canvas.alpha), VOID)
    wisps = np.exp(-np.abs(canvas.noise(34, 31, 7)) * 1.6)
    dust = 1 - 0.55 * ramp(-0.1, 1.6, canvas.noise(17, 23, 6, down=12))
    for seed, (x, y, reach, colour, strength) in enumerate(CLOUDS, 21):
        billows = (0.62 + 0.22 * canvas.noise(26, seed, 6)).clip(0) ** 1.5 + 0.3 * wisps
        density = bell(canvas.distance(x, y), reach) * billows * dust * strength * brightness
        canvas.colour = canvas.colour + density[..., None] * rgb(colour)


def stars(canvas: Canvas, seed: int) -> None:
    chance, shapes = Random(seed), []
    for index in range(2200):
        x, y, colour = chance.uniform(-80, 80), chance.uniform(-50, 50), chance.choice(STARLIGHT)
        size = 0.035 + 0.075 * chance.random() ** 4
        shapes.append(svg.circle(x, y, size, colour, opacity=chance.uniform(0.15, 0.8)))
        if index % 90 == 0:
            spikes = svg.polygon(svg.star(4, chance.uniform(0.35, 0.7), 0.08), colour, opacity=0.8)
            shapes.append(svg.place(svg.glow(0, 0, 1.2, "#a9c8ff", 0.45) + spikes, x, y))
    canvas.draw("".join(shapes))


def board_sky() -> Canvas:
    """What lies behind the hexes: quiet, with nothing in it that could pass for a piece."""
    canvas = Canvas(160, 100, pixels=12.8, samples=1)
    nebula(canvas, 0.75)
    stars(canvas, 3)
    return canvas
