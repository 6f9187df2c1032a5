"""The scenery that can be crossed: a curved row of baskets and a spread of sacks."""

import math
from collections.abc import Sequence
from random import Random

from assets.generators.market import goods
from assets.generators.market.goods import DARK_TIMBER, TIMBER, Produce
from assets.generators.paint import Point, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import blend, darken, lighten

INNER, OUTER, SWEEP = 4.3, 6.1, 38
"""The row's radii, and the degrees that it reaches either side of its middle."""


def _on_row(radius: float, degrees: float) -> Point:
    x, y = svg.polar(radius, degrees - 90)
    return x, y + 4.8


_BENDS = [SWEEP * step / 4 for step in range(-4, 5)]
ROW = [_on_row(OUTER, bend) for bend in _BENDS] + [_on_row(INNER, -bend) for bend in _BENDS]
HEAP: list[Point] = [
    *[(-4.25, -0.5), (-3.5, -2.25), (-1.5, -3), (1.25, -3), (3.5, -2)],
    *[(4.25, 0), (3.5, 2.25), (1.5, 3), (-1.5, 3), (-3.5, 2)],
]


def baskets(wares: Sequence[Produce], seed: int) -> Canvas:
    """A low slatted bench, curved to go round the plaza."""
    canvas, chance = Canvas(8.5, 3.5), Random(seed)
    bench = svg.polygon(ROW, DARK_TIMBER)
    for bend in range(-SWEEP + 2, SWEEP, 3):
        tone = blend(darken(TIMBER, 0.25), lighten(TIMBER, 0.08), chance.random())
        bench += svg.line([_on_row(INNER + 0.14, bend), _on_row(OUTER - 0.14, bend)], tone, 0.22)
    bench += svg.polygon(ROW, None, (DARK_TIMBER, 0.14)) + svg.polygon(ROW, None, ("#b0402e", 0.08))
    canvas.stand(bench, spread=0.09)
    for index in range(6):
        turn, side = (index - 2.5) * 12.2, (-1, 1)[index % 2]
        for produce, radius, out in (wares[index], 0.6, 0.22), (wares[index - 3], 0.3, -0.55):
            at = _on_row((INNER + OUTER) / 2 + side * out, turn)
            canvas.stand(svg.place(goods.basket(produce, radius, chance), *at))
    return canvas


def _scatter(count: int, apart: float, reach: Point, chance: Random) -> list[Point]:
    """Up to `count` points within an ellipse, none closer than `apart`."""
    points: list[Point] = []
    for _ in range(count * 60):
        x, y = svg.polar(chance.random() ** 0.35, chance.uniform(0, 360))
        point = x * reach[0], y * reach[1]
        if all(math.dist(point, other) > apart for other in points):
            points.append(point)
    return points[:count]


def sacks(grains: Sequence[Produce], stamp: str, seed: int) -> Canvas:
    """Sacks dumped on a straw mat, whose hem shows just where the going gets slow."""
    canvas, chance = Canvas(9.5, 7), Random(seed)
    mat = canvas.stand(svg.polygon(HEAP, "#6a5434"))
    weave = canvas.noise(0.5, seed, down=0.035) + canvas.noise(0.04, seed, down=0.3) / 2
    canvas.tint(1 + 0.11 * weave * mat)
    canvas.draw(
        svg.polygon(HEAP, None, (DARK_TIMBER, 0.15)) + svg.polygon(HEAP, None, (TIMBER, 0.1))
    )
    canvas.draw(_spilt(grains[0].colour, chance))
    for layer, reach in enumerate([(3.45, 2.3), (2.1, 1.0)]):
        for index, (x, y) in enumerate(_scatter(24 - 18 * layer, 1.15, reach, chance)):
            cloth = lighten(blend("#b08c54", "#dcc9a0", chance.random()), 0.1 * layer)
            if index % 4 == 3:
                sack = goods.open_sack(grains[index // 4 % len(grains)], 0.64, cloth, chance)
            else:
                sack = goods.tied_sack(cloth, stamp)
            lie = math.degrees(math.atan2(y * 2, x)) + chance.choice((-90, 90))
            canvas.stand(svg.place(sack, x, y, lie + chance.uniform(-25, 25)), spread=0.08)
    canvas.tint(1 + 0.03 * canvas.noise(0.025, seed))
    return canvas


def _spilt(colour: str, chance: Random) -> str:
    return "".join(
        svg.circle(x + chance.gauss(0, 0.2), y + chance.gauss(0, 0.15), 0.018, colour)
        for x, y in _scatter(12, 1, (3.5, 2.4), chance)
        for _ in range(70)
    )
