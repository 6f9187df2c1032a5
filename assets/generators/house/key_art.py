"""The merchant's hall, seen from the side: the menu's cover and the piece card's backdrop."""

from random import Random

import numpy as np
from PIL import Image

from assets.generators.house import chest, floors
from assets.generators.house.props import BRASS
from assets.generators.paint import PIXELS_PER_INCH, svg, textiles
from assets.generators.paint.canvas import NEUTRAL_SHADE, Canvas
from assets.generators.paint.fields import Field, bell, blend, ramp, rgb
from assets.generators.paint.masonry import block, cuts

IRON = "#16100e"
FLOOR_LINE = 1.3


def _wall(canvas: Canvas, random: Random) -> None:
    canvas.draw(svg.box(0, 0, 18, 10, "#2c2422"))
    stones = ""
    for y, height in cuts(random, 9.4, 0.55):
        for x, width in cuts(random, 19, 1.1):
            colour = blend("#746a68", "#988a80", random.random())
            stones += svg.place(block(random, width - 0.04, height - 0.04, colour, 0.15), x, y)
    canvas.draw(stones, 0.06, 0.03)
    canvas.height += canvas.noise(0.25, 1, 3) * 0.007
    canvas.tint(1 + canvas.noise(1, 2, 4) * 0.05)


def _town(canvas: Canvas, random: Random) -> Field:
    """Roofs under the moon, to be seen through the arches."""
    night = svg.linear((0, -2.4), (0, FLOOR_LINE), "#101a3c", "#3c64a8", "#88b0e0")
    shapes = svg.box(0, 0, 18, 10, night) + svg.circle(1, -1.55, 0.24, "#ffffff")
    for level, colour in ((-0.5, "#30487c"), (0.2, "#182240")):
        for x, width in cuts(random, 18, 0.62):
            eaves, half = level + random.uniform(-0.3, 0.4), width / 2 + 0.01
            gable = [(-half, 2), (-half, 0), (0, -random.uniform(0.3, 0.7)), (half, 0), (half, 2)]
            house = svg.polygon(gable, colour)
            house += svg.box(0, 0.2, 0.09, 0.16, random.choice(("#ffd070", colour)))
            shapes += svg.place(house, x, eaves)
    return canvas.render(shapes)[0]


def _arch(canvas: Canvas, random: Random, x: float, town: Field) -> None:
    """A stone doorway onto the moonlit night."""
    stones = ""
    for step in range(9):
        wedge = svg.polygon([(1.15, -0.19), (1.65, -0.275), (1.65, 0.275), (1.15, 0.19)], "#b0a294")
        stones += svg.place(wedge, 0, -1.3, -10 - step * 20)
    for side in (-1, 1):
        for y, height in cuts(random, 2.6, 0.52):
            stones += svg.place(block(random, 0.5, height - 0.04, "#a89a8e"), side * 1.41, y)
    outline = f"M-1.16 {FLOOR_LINE} V-1.3 A1.16 1.16 0 0 1 1.16 -1.3 V{FLOOR_LINE}Z"
    opening = canvas.render(svg.place(svg.path(outline, IRON), x))[1]
    canvas.paint(opening, town, 0)
    canvas.stand(svg.place(stones, x), 0.15, 0.03)


def _floor(canvas: Canvas) -> None:
    """The map's own flagstones and carpet, in perspective."""
    side = floors.REPEAT * PIXELS_PER_INCH
    plan = Canvas(3 * floors.REPEAT, floors.REPEAT, samples=1)
    flagstones = np.asarray(floors.sheet())[:side, :side] / 255
    plan.paint(np.ones_like(plan.alpha), np.tile(flagstones, (1, 3, 1)))
    plan.stand(svg.place(textiles.carpet(9, 7.4, "#7a3032", "#2c3450"), 0, 1.6))
    depth = 5 / (canvas.y + 1.2).clip(2.4)
    columns = ((canvas.x - 1.8) * depth * 0.85 * PIXELS_PER_INCH + 1.5 * side).astype(int)
    rows = ((2.02 - depth) * 9.6 * PIXELS_PER_INCH).astype(int) % side
    dim = 0.45 + 0.55 * ramp(FLOOR_LINE, FLOOR_LINE + 0.6, canvas.y)
    canvas.paint(
        canvas.inside(canvas.y - FLOOR_LINE), plan.colour[rows, columns] * dim[..., None], 0
    )


def _banner(colour: str) -> str:
    folds = svg.linear((-0.7, 0), (0.7, 0), *[colour, blend(colour, IRON, 0.35)] * 3, colour)
    shapes = svg.path("M-.7 0 H.7 V2.7 L0 3.2 L-.7 2.7Z", folds)
    shapes += svg.path("M-.58 .1 V2.63 L0 3.04 L.58 2.63 V.1", None, (BRASS, 0.035))
    shapes += svg.place(svg.polygon(svg.star(8, 0.42, 0.2), BRASS), 0, 1.6)
    return shapes + svg.line([(-0.85, 0), (0.85, 0)], IRON, 0.1)


def _lantern(x: float, y: float) -> str:
    glass = svg.radial(0, 0.05, 0.42, "#ffffff", "#ffe090", "#e88828")
    shapes = svg.glow(0, 0, 1.8, "#ffb860", 0.55) + svg.line([(0, -6), (0, -0.5)], IRON, 0.035)
    shapes += svg.polygon(
        [(-0.27, -0.3), (0.27, -0.3), (0.19, 0.32), (-0.19, 0.32)], glass, (IRON, 0.045)
    )
    shapes += "".join(svg.line([(u, -0.3), (u * 0.7, 0.32)], IRON, 0.022) for u in (-0.12, 0.12))
    shapes += svg.path("M-.36 -.29 Q-.1 -.4 0 -.62 Q.1 -.4 .36 -.29Z", IRON)
    return svg.place(shapes + svg.path("M-.24 .32 H.24 L0 .47Z", IRON), x, y)


def _lamplight(canvas: Canvas, lamps: list[tuple[float, float, float]]) -> None:
    """Light the scene from each (x, y, reach)."""
    canvas.light(NEUTRAL_SHADE)
    warmth = np.zeros_like(canvas.alpha)
    for x, y, reach in lamps:
        warmth += (1 + (canvas.distance(x, y) / reach) ** 2) ** -1.7
    canvas.colour = canvas.colour * (rgb("#383a54") + warmth[..., None] * rgb("#ffb468") * 1.15)


def _chest(x: float, y: float, size: float) -> str:
    shadow = svg.ellipse(0, 0.33, 0.62, 0.09, "#0a0608", opacity=0.55)
    return svg.place(shadow + chest.shapes(), x, y, scale=size)


def _sprung_trap(canvas: Canvas, random: Random, x: float, y: float) -> None:
    """Fire and sparks from under the lid of the chest whose lock is at (x, y)."""
    seam = bell(canvas.y - y, 0.05) * ramp(1.65, 1.2, np.abs(canvas.x - x))
    bearing = np.arctan2(canvas.y - y, canvas.x - x)
    rays = (np.sin(bearing * 9) * np.sin(bearing * 14 + 1)).clip(0) * bell(
        canvas.distance(x, y), 2.1
    )
    flare = seam * 1.2 + rays * 0.4 + bell(canvas.distance(x, y), 0.45) * 0.6
    canvas.colour = canvas.colour + flare[..., None] * rgb("#ffb050")
    sparks = ""
    for _ in range(70):
        out, size = random.uniform(0.5, 3.2), random.uniform(0.03, 0.18)
        spark = svg.line([(out, 0), (out + size, 0)], "#ffe090", 0.02, 1 - out / 4)
        sparks += svg.place(spark, x, y, random.uniform(170, 370))
    canvas.draw(sparks)


def cover() -> Image.Image:
    canvas, random = Canvas(16, 9, 100), Random(3)
    _wall(canvas, random)
    town = _town(canvas, random)
    for x in (-4.6, 1.4, 7.4):
        _arch(canvas, random, x, town)
    _floor(canvas)
    banners = ((-7.6, "#8a2c2c"), (-1.6, "#2c5878"), (4.4, "#8a2c2c"))
    canvas.stand("".join(svg.place(_banner(dye), x, -3.6) for x, dye in banners), 0, spread=0.1)
    hoard = (
        (-1.9, 1.4, 1.5),
        (4.2, 1.4, 1.6),
        (4.3, 0.45, 1.25),
        (-0.9, 2.1, 1.9),
        (5.4, 2.4, 2.1),
    )
    for x, y, size in (*hoard, (2, 2.45, 3.3)):
        canvas.stand(_chest(x, y, size), 0, spread=0.08)
    coins = ""
    for _ in range(60):
        x, y = random.gauss(2, 1.5), random.uniform(3.6, 4.1)
        coins += svg.ellipse(x, y, 0.1, 0.04, "#ffd860", ("#7a5410", 0.015))
    canvas.draw(coins)
    lanterns = [(-2.9, -1.7), (3.1, -2.2), (5.9, -1.3)]
    _lamplight(canvas, [*((x, y, 2.4) for x, y in lanterns), (2, 2.7, 3.6)])
    canvas.draw("".join(_lantern(x, y) for x, y in lanterns))
    _sprung_trap(canvas, random, 2, 2.76)
    return canvas.image()


def backdrop() -> Image.Image:
    """Empty in the middle, for the token, and dark along the bottom, for the name."""
    canvas = Canvas(12.32, 5.2, 75)
    _wall(canvas, Random(4))
    canvas.stand(_chest(4, 0.75, 2.3), 0, spread=0.1)
    _lamplight(canvas, [(-4, -0.8, 3), (4, 0.2, 2.8)])
    canvas.draw(_lantern(-4, -0.8))
    canvas.paint(ramp(0.8, 2.7, canvas.y) * 0.9, "#1a202a")
    return canvas.image().convert("RGB")
