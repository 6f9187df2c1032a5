"""The scenery that blocks the way: rows of stalls and storehouses. Fronts face down."""

from collections.abc import Sequence
from random import Random

import numpy as np

from assets.generators.market import goods
from assets.generators.market.goods import DARK_TIMBER, Produce
from assets.generators.paint import svg
from assets.generators.paint.canvas import NEUTRAL_SHADE, Canvas
from assets.generators.paint.fields import darken, lighten, mix, ramp

STALLS = 10, 4.25
STOREHOUSE = 9, 7.5
CANVAS_WHITE = "#f2e6ca"
STRIPE = 0.37
ROOF_TILE = 0.3


def _awning(width: float, back: float, ridge: float, front: float, colour: str) -> str:
    """Striped cloth thrown over a ridge pole, with a scalloped hem."""
    count = round(width / STRIPE) | 1
    stripe, shapes = width / count, ""
    for index in range(count):
        x, dye = (index + 0.5) * stripe - width / 2, (colour, CANVAS_WHITE)[index % 2]
        behind = svg.linear((0, back), (0, ridge), darken(dye, 0.42), darken(dye, 0.14))
        before = svg.linear((0, ridge), (0, front), lighten(dye, 0.14), darken(dye, 0.12), dye)
        shapes += svg.circle(x, front, stripe / 2, darken(dye, 0.2), (darken(dye, 0.65), 0.02))
        shapes += svg.box(x, (back + ridge) / 2, stripe + 0.01, ridge - back, behind)
        shapes += svg.box(x, (ridge + front) / 2, stripe + 0.01, front - ridge, before)
    sag = svg.linear((-width / 2, 0), (width / 2, 0), *[("#140a20", n % 2 / 6) for n in range(7)])
    shapes += svg.box(0, (back + front) / 2, width, front - back, sag, (darken(colour, 0.7), 0.025))
    pole = (-width / 2 - 0.03, ridge), (width / 2 + 0.03, ridge)
    return shapes + svg.line(pole, DARK_TIMBER, 0.11) + svg.line(pole, "#c79d55", 0.06)


def _counter(canvas: Canvas, x: float, y: float, wares: Sequence[Produce], chance: Random) -> None:
    """A table with a basket of each ware, 1" apart."""
    canvas.stand(svg.place(goods.planks(len(wares) + 0.3, 1.7, chance), x, y))
    baskets = ""
    for index, produce in enumerate(wares):
        along = x + (index - (len(wares) - 1) / 2) * 1.04
        baskets += svg.place(goods.basket(produce, 0.49, chance), along, y + 0.24)
    canvas.stand(baskets)


def _weather(canvas: Canvas, seed: int) -> None:
    canvas.tint(1 + 0.025 * canvas.noise(0.9, seed, 3) + 0.018 * canvas.noise(0.03, seed))


def stalls(colours: Sequence[str], wares: Sequence[Produce], seed: int) -> Canvas:
    """Three stalls side by side."""
    canvas, chance = Canvas(11, 5), Random(seed)
    width, depth = STALLS
    canvas.stand(goods.planks(width, depth, chance), spread=0.1)
    for index, colour in enumerate(colours):
        x = (index - 1) * width / 3
        _counter(canvas, x, depth / 2 - 0.85, wares[index * 3 : index * 3 + 3], chance)
        awning = _awning(width / 3 - 0.1, -depth / 2, -1.1 + index % 2 * 0.25, 0.72, colour)
        canvas.stand(svg.place(awning, x), spread=0.09)
    _weather(canvas, seed)
    return canvas


def _roof(canvas: Canvas, y: float, width: float, depth: float, glaze: str, seed: int) -> None:
    """A hipped roof of barrel tiles, whose ribs run down each slope."""
    across, down = canvas.x, canvas.y - y
    from_side, from_front = width / 2 - np.abs(across), depth / 2 - np.abs(down)
    climb = np.minimum(from_side, from_front)
    along = np.where(from_side < from_front, down, across) / ROOF_TILE
    rib = np.abs(np.sin(np.pi * along))
    course, lap = np.divmod(climb / 0.36, 1)
    firing = np.random.default_rng(seed).uniform(0, 1, (64, 64))
    tone = firing[np.floor(along).astype(int) % 64, course.astype(int) % 64]
    colour = mix(darken(glaze, 0.12), lighten(glaze, 0.1), tone)
    colour = mix(colour, lighten(glaze, 0.5), ramp(0.9, 1, rib) * 0.3)
    colour = mix(colour, "#e0c078", ramp(0.12, 0.08, climb) * 0.8)
    shade = (0.45 + 0.58 * rib**0.7) * (1 - 0.3 * ramp(0.7, 1, lap))
    canvas.paint(canvas.blur(canvas.inside(climb + 0.08), 0.12) * 0.75, "#120a10")
    canvas.paint(canvas.inside(climb), colour * shade[..., None], 0.2 * climb + 0.05 * climb**2)

    x, eave, end = width / 2, depth / 2, (width - depth) / 2
    hips = [f"M{side * x} {-eave} L{side * end} 0 L{side * x} {eave}" for side in (-1, 1)]
    ridges = f"{' '.join(hips)} M{-end} 0 H{end}"
    layers = ("#24100c", 0.3), ("#a8342a", 0.23), ("#e0784c", 0.07)
    shapes = "".join(svg.path(ridges, None, layer) for layer in layers)
    for u, v in (-x, -eave), (x, -eave), (-x, eave), (x, eave), (-end, 0), (end, 0):
        gilt = svg.radial(u, v - 0.05, 0.22, "#fff0b8", "#d8a848", "#8a5c1c")
        shapes += svg.circle(u, v, 0.17, gilt, (DARK_TIMBER, 0.025))
    canvas.stand(svg.place(shapes, 0, y))


def storehouse(glaze: str, awning: str, wares: Sequence[Produce], seed: int) -> Canvas:
    """A two-tiered roof, with a shop either side of the porch."""
    canvas, chance = Canvas(10, 8.5), Random(seed)
    width, depth = STOREHOUSE
    canvas.stand(goods.planks(width, depth, chance), spread=0.12)
    for x, shown in (-2.85, wares[:3]), (2.85, wares[3:]):
        _counter(canvas, x, depth / 2 - 0.85, shown, chance)
        canvas.stand(svg.place(_awning(3.2, 1, 1.2, 2.35, awning), x), spread=0.09)
    for x, y in (-0.55, 2.1), (0.55, 2.2):
        sack = goods.open_sack(goods.RICE, 0.52, "#c4a46c", chance)
        canvas.stand(svg.place(sack, x, y))
    _roof(canvas, -1.1, width, 5.3, glaze, seed)
    _roof(canvas, -1.1, width - 3, 2.3, lighten(glaze, 0.1), seed + 1)
    canvas.height = canvas.blur(canvas.height, 0.02)
    canvas.light(NEUTRAL_SHADE)
    _weather(canvas, seed)
    return canvas
