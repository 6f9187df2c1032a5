"""Three ruins. One list of walls gives each its picture and its collision shapes."""

from dataclasses import dataclass
from random import Random

import numpy as np

from assets.generators.paint import FINE, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import blend, ramp
from assets.generators.paint.masonry import block, cuts, pebble
from assets.generators.paint.tilesets import Property, Shape, Tile, rectangle

THICK = 0.6
COLUMN = 0.9
MORTAR = "#402e22"


@dataclass(frozen=True)
class Wall:
    """A run of masonry centred on (x, y). A low wall is rubble that a warrior can see over."""

    x: float
    y: float
    length: float
    upright: bool = False
    low: bool = False

    def shape(self) -> Shape:
        size = (THICK, self.length) if self.upright else (self.length, THICK)
        return rectangle("low-wall" if self.low else "wall", *size, self.x, self.y)

    def place(self, shapes: str) -> str:
        return svg.place(shapes, self.x, self.y, 90 * self.upright)


@dataclass(frozen=True)
class Ruin:
    name: str
    width: float
    height: float
    walls: tuple[Wall, ...]
    columns: tuple[tuple[float, float], ...] = ()


RUINS = (
    Ruin(
        "ruined-shrine",
        7.2,
        6.2,
        (
            Wall(-1.3, -2.8, 4.6),
            Wall(-3.3, -1.3, 2.4, upright=True),
            Wall(3.3, -1.6, 3.0, upright=True, low=True),
            Wall(-2.3, 2.8, 2.6, low=True),
            Wall(2.2, 2.8, 2.8),
            Wall(3.3, 2.0, 1.0, upright=True),
        ),
        ((-1.1, 0.4), (1.2, 0.4)),
    ),
    Ruin(
        "ruined-house",
        6.6,
        5.6,
        (
            Wall(1.5, -2.5, 3.6),
            Wall(3.0, -0.9, 2.6, upright=True),
            Wall(-2.55, -2.5, 1.5, low=True),
            Wall(-3.0, 0.95, 2.5, upright=True),
            Wall(-2.1, 2.5, 2.4),
            Wall(1.9, 2.5, 2.4, low=True),
        ),
    ),
    Ruin(
        "ruined-gate",
        7.6,
        4.6,
        (
            Wall(-2.35, -2.0, 2.9),
            Wall(2.35, -2.0, 2.9),
            Wall(-3.5, -0.6, 2.2, upright=True, low=True),
            Wall(3.5, -1.0, 1.4, upright=True),
            Wall(2.7, 2.0, 2.2, low=True),
        ),
        ((-1.9, 1.8), (-0.0, 0.6)),
    ),
)


def _paving(canvas: Canvas, random: Random, ruin: Ruin) -> None:
    """Old flagstones that the sand has mostly buried."""
    slabs = ""
    for y, depth in cuts(random, ruin.height - 0.4, 0.75):
        for x, width in cuts(random, ruin.width - 0.4, 0.85):
            colour = blend("#c9b899", "#f3e8d0", random.random())
            slabs += svg.box(x, y, width - 0.07, depth - 0.07, colour, ("#7d6040", 0.028), 1, 0.06)
    stone, cover = canvas.render(slabs)
    swept = ramp(-0.8, 0.5, canvas.noise(1.8, random.randrange(99), 3) + 1 - canvas.distance() / 3)
    canvas.paint(cover * swept * 0.3, stone)


def _tall(canvas: Canvas, random: Random, wall: Wall) -> None:
    canvas.stand(wall.place(svg.box(0, 0, wall.length, THICK, MORTAR, corner=0.06)), 0.45)
    for x, length in cuts(random, wall.length - 0.03, 0.72):
        rise = random.random()
        stone = block(random, length - 0.04, THICK - 0.07, blend("#94795e", "#d2bc9c", rise), 0.5)
        placed = svg.place(stone, x, 0, random.uniform(-2.5, 2.5))
        canvas.draw(wall.place(placed), 0.55 + 0.2 * rise, 0.03)


def _low(canvas: Canvas, random: Random, wall: Wall) -> None:
    canvas.draw(wall.place(svg.box(0, 0, wall.length, THICK, "#7d6040", None, 0.85, 0.12)), 0.04)
    stones = ""
    for y in (-THICK / 4, THICK / 4):
        for x, length in cuts(random, wall.length, 0.38):
            colour = blend("#ab8c62", "#d6bd94", random.random())
            stone = block(random, length - 0.05, THICK / 2 - 0.05, colour, 0)
            stones += svg.place(stone, x, y + random.uniform(-0.02, 0.02), random.uniform(-9, 9))
    canvas.stand(wall.place(stones), 0.14, 0.025, 0.03)


def _column(canvas: Canvas, random: Random, x: float, y: float) -> None:
    plinth = svg.box(0, 0, COLUMN, COLUMN, MORTAR, corner=0.06)
    plinth += block(random, COLUMN - 0.06, COLUMN - 0.06, "#b9a584", 0)
    canvas.stand(svg.place(plinth, x, y), 0.3, 0.025)
    drum = svg.polygon(svg.star(14, 0.37, 0.32), "#ebdfc6", ("#7d6544", 0.02))
    drum += svg.line([(-0.3, -0.1), (-0.08, 0.02), (0.04, -0.07), (0.3, 0.12)], "#8d7552", 0.02)
    canvas.draw(svg.place(drum, x, y, random.uniform(0, 180)), 0.6, 0.025)


def _tile(ruin: Ruin, seed: int) -> Tile:
    canvas, random = Canvas(ruin.width + 1.3, ruin.height + 1.3), Random(seed)
    _paving(canvas, random, ruin)
    chips = ""
    for wall in ruin.walls:
        for _ in range(7):
            x = random.choice((-1, 1)) * wall.length / 2 + random.uniform(-0.35, 0.35)
            chip = pebble(random, random.uniform(0.04, 0.1), "#b9a07a")
            chips += wall.place(svg.place(chip, x, random.uniform(-0.6, 0.6)))
    canvas.stand(chips, spread=0.02)
    for wall in ruin.walls:
        (_low if wall.low else _tall)(canvas, random, wall)
    for x, y in ruin.columns:
        _column(canvas, random, x, y)
    weathering = canvas.noise(0.25, seed, 3)
    canvas.tint(1 + weathering * 0.03)
    canvas.height += weathering * 0.006 * np.sign(canvas.height)
    canvas.light(cast=0.4)
    shapes = [wall.shape() for wall in ruin.walls]
    shapes += [rectangle("wall", COLUMN, COLUMN, x, y) for x, y in ruin.columns]
    label = ruin.name.replace("-", " ")
    properties: dict[str, Property] = {"label": label, "placeable": True, "shadow": 0.75}
    return Tile(ruin.name, canvas.image(FINE), "ruin", shapes, properties)


def tiles() -> list[Tile]:
    return [_tile(ruin, seed) for seed, ruin in enumerate(RUINS)]
