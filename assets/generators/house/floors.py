"""Floors, as one sheet of squares that each repeat without a seam, and the rugs laid on them."""

from itertools import product
from random import Random

import numpy as np
from PIL import Image

from assets.generators.paint import FINE, PIXELS_PER_INCH, svg, textiles
from assets.generators.paint.canvas import NEUTRAL_SHADE, Canvas
from assets.generators.paint.fields import blend, darken
from assets.generators.paint.masonry import block, cuts
from assets.generators.paint.tilesets import Tile

REPEAT = 12
SHEET_COLUMNS = 4
Tones = tuple[str, str]


def _wrapped(shapes: str, shift: float, y: float) -> str:
    """A full-width row slid along by `shift`, with what falls off one end put on the other."""
    return svg.place(shapes, shift, y) + svg.place(shapes, shift - REPEAT, y)


def board(random: Random, length: float, width: float, colour: str) -> str:
    """One plank with its grain, and now and then a knot."""
    shapes = svg.box(0, 0, length - 0.03, width - 0.03, colour, corner=0.015)
    for _ in range(round(length * width * 5)):
        run = random.uniform(0.3, 0.6) * length
        x = random.uniform(-length / 2, length / 2 - run)
        y = random.uniform(-0.38, 0.38) * width
        grain = f"M{x:.3f} {y:.3f} q{run / 2:.3f} {random.uniform(-0.07, 0.07):.3f} {run:.3f} 0"
        shapes += svg.path(grain, None, (darken(colour, 0.45), 0.016), random.uniform(0.1, 0.35))
    if random.random() < 0.25:
        x, y = random.uniform(-0.3, 0.3) * length, random.uniform(-0.2, 0.2) * width
        shapes += svg.ellipse(x, y, 0.1, 0.045, darken(colour, 0.3), None, 0.6)
    return shapes


def _planks(random: Random, tones: Tones, width: float) -> str:
    shapes = ""
    for y in np.arange(width / 2, REPEAT, width) - REPEAT / 2:
        row = ""
        for x, length in cuts(random, REPEAT, 4):
            plank = board(random, length, width, blend(*tones, random.random()))
            for u, v in product((-1, 1), repeat=2):
                plank += svg.circle(u * (length / 2 - 0.13), v * width / 4, 0.022, "#3a2414")
            row += svg.place(plank, x)
        shapes += _wrapped(row, random.uniform(0, REPEAT), y)
    return shapes


def _flagstones(random: Random, tones: Tones, width: float, depth: float) -> str:
    shapes = ""
    for y, height in cuts(random, REPEAT, depth):
        row = ""
        for x, length in cuts(random, REPEAT, width):
            colour = blend(blend(*tones, random.random()), "#8a7660", random.uniform(0, 0.2))
            row += svg.place(block(random, length - 0.05, height - 0.05, colour, 0.15), x)
        shapes += _wrapped(row, random.uniform(0, REPEAT), y)
    return shapes


def _tiles(random: Random, tones: Tones, inset: str = "") -> str:
    """A chequer of the two tones, with a small diamond of `inset` where four tiles meet."""
    shapes = ""
    for column, row in product(range(REPEAT), repeat=2):
        colour = darken(tones[(column + row) % 2], random.uniform(0, 0.1))
        tile = block(random, 0.96, 0.96, colour, 0.06)
        shapes += svg.place(tile, column + 0.5 - REPEAT / 2, row + 0.5 - REPEAT / 2)
    if inset:
        diamond = svg.polygon(svg.ring(4, 0.17), inset, (darken(inset, 0.4), 0.02))
        corners = product(range(-REPEAT // 2, REPEAT // 2 + 1), repeat=2)
        shapes += "".join(svg.place(diamond, x, y) for x, y in corners)
    return shapes


def _parquet(random: Random, tones: Tones) -> str:
    shapes = ""
    for column, row in product(range(8), repeat=2):
        square = "".join(
            svg.place(board(random, 1.5, 0.5, blend(*tones, random.random())), 0, y)
            for y in (-0.5, 0, 0.5)
        )
        x, y = (column - 3.5) * 1.5, (row - 3.5) * 1.5
        shapes += svg.place(square, x, y, 90 * ((column + row) % 2))
    return shapes


def _bake(shapes: str, seed: int) -> Image.Image:
    canvas = Canvas(REPEAT, REPEAT)
    canvas.draw(svg.box(0, 0, REPEAT + 1, REPEAT + 1, "#33281f"))
    canvas.draw(shapes, 0.02, 0.016)
    edge = REPEAT / 2 - np.maximum(np.abs(canvas.x), np.abs(canvas.y))
    wear = canvas.noise(1.1, seed, 4) * edge.clip(0, 1)
    canvas.tint(1 + wear * 0.03 + canvas.noise(0.06, seed, 2) * 0.014)
    canvas.height += canvas.noise(0.22, seed, 2) * 0.002
    canvas.light(NEUTRAL_SHADE)
    return canvas.image(FINE)


def sheet() -> Image.Image:
    random = Random(5)
    floors = (
        _flagstones(random, ("#857868", "#9e917e"), 1.8, 1.4),
        _flagstones(random, ("#5c524c", "#756860"), 1.1, 0.8),
        _planks(random, ("#8c5e34", "#a87844"), 0.6),
        svg.place(_planks(random, ("#6f472c", "#8c5c38"), 0.5), angle=90),
        _planks(random, ("#8f7550", "#ab8e62"), 0.75),
        _parquet(random, ("#845432", "#a36f40")),
        _tiles(random, ("#9c6c54", "#a87c60"), "#5f5450"),
        _tiles(random, ("#687f7c", "#939a8c")),
    )
    side = REPEAT * PIXELS_PER_INCH * FINE
    picture = Image.new("RGB", (side * SHEET_COLUMNS, side * len(floors) // SHEET_COLUMNS))
    for index, shapes in enumerate(floors):
        row, column = divmod(index, SHEET_COLUMNS)
        picture.paste(_bake(shapes, index), (column * side, row * side))
    return picture


def _rug(name: str, width: float, height: float, shapes: str) -> Tile:
    canvas = Canvas(width + 1, height + 0.5)
    canvas.stand(shapes, spread=0.025)
    canvas.tint(1 + canvas.noise(1.2, 3, 2) * 0.035)
    return Tile(name, canvas.image(FINE))


def rugs() -> list[Tile]:
    return [
        _rug("rug-great", 12.5, 12.5, textiles.round_carpet(6.2, "#3c5070", "#58364a", "#94805c")),
        _rug("rug-teal", 6.4, 4.4, textiles.carpet(6.4, 4.4, "#2a5a62", "#642a2e")),
        _rug("rug-red", 6.4, 4.4, textiles.carpet(6.4, 4.4, "#7a3032", "#2c3450")),
        _rug("rug-round", 5, 5, textiles.round_carpet(2.5, "#3c5c44", "#582a30")),
        _rug("rug-runner", 14, 2, textiles.carpet(14, 2, "#643640", "#3c2c38")),
    ]
