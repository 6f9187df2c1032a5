"""What the market sells and what it is kept in, seen from above. Each is centred on the origin."""

import math
from dataclasses import dataclass
from random import Random

from assets.generators.paint import svg
from assets.generators.paint.fields import blend, darken, lighten

TIMBER = "#96653a"
DARK_TIMBER = "#2a170b"
GOLDEN_ANGLE = 137.5


@dataclass(frozen=True)
class Produce:
    """`size` is one piece's radius, or 0 for a powder; `length` stretches it into a pod."""

    colour: str
    size: float = 0
    length: float = 1


FRUIT = (
    Produce("#f58f22", 0.13),
    Produce("#d9382c", 0.11),
    Produce("#f3d54e", 0.1, 1.4),
    Produce("#8cc044", 0.12),
    Produce("#f59b86", 0.13),
    Produce("#8a3f8f", 0.085),
)
VEGETABLES = (
    Produce("#86bd52", 0.19),
    Produce("#d62f24", 0.05, 3.2),
    Produce("#f0e8d0", 0.08, 2.4),
    Produce("#6c3a8c", 0.09, 2.1),
    Produce("#e9832a", 0.2),
    Produce("#4f9a3c", 0.05, 3.6),
)
SPICES = tuple(map(Produce, ("#e8a81c", "#c53a1e", "#7f9c3a", "#f2ead6", "#8a4a26", "#e3701f")))
RICE = Produce("#f7f1de")
MILLET = Produce("#e6bd58")
RED_BEANS = Produce("#9c3a2c")


def _powder(colour: str, radius: float, chance: Random) -> str:
    cone = svg.radial(
        0, -radius / 4, radius * 1.3, lighten(colour, 0.3), colour, darken(colour, 0.4)
    )
    shapes = svg.circle(0, 0, radius, cone)
    for _ in range(round(radius**2 * 260)):
        x, y = svg.polar(radius * 0.92 * math.sqrt(chance.random()), chance.uniform(0, 360))
        tone = chance.choice((darken, lighten))(colour, 0.35)
        grain = svg.ellipse(0, 0, 0.03, 0.013, tone, opacity=0.7)
        shapes += svg.place(grain, x, y, chance.uniform(0, 180))
    return shapes


def pile(produce: Produce, radius: float, chance: Random) -> str:
    """Pieces laid in a sunflower spiral from the rim inwards, so that the middle is on top."""
    if not produce.size:
        return _powder(produce.colour, radius, chance)
    size, shapes = produce.size, svg.circle(0, 0, radius, darken(produce.colour, 0.7))
    count = round(1.15 * (radius / size) ** 2 / produce.length)
    lie = chance.uniform(0, 180)
    for index in reversed(range(count)):
        out = math.sqrt(index / count)
        x, y = svg.polar((radius - size * produce.length * 0.55) * out, index * GOLDEN_ANGLE)
        tone = darken(produce.colour, chance.uniform(0, 0.1) + 0.12 * out)
        reach = size * 1.4 * produce.length
        skin = svg.radial(0, -size * 0.3, reach, lighten(tone, 0.45), tone, darken(tone, 0.3))
        piece = svg.ellipse(0, 0, size * produce.length, size, skin, (darken(tone, 0.6), 0.014))
        shapes += svg.place(piece, x, y, lie + chance.uniform(-25, 25))
    return shapes


def basket(produce: Produce, radius: float, chance: Random) -> str:
    shapes = svg.circle(0, 0, radius, "#77522a", (DARK_TIMBER, 0.03))
    strands = round(radius * 44)
    for index in range(strands):
        turn = index * 360 / strands
        ends = svg.polar(radius - 0.085, turn), svg.polar(radius - 0.025, turn + 200 / strands)
        shapes += svg.line(ends, "#d9b570", 0.05)
    return shapes + pile(produce, radius - 0.11, chance)


def open_sack(produce: Produce, radius: float, cloth: str, chance: Random) -> str:
    """A standing sack with its neck rolled down."""
    belly = [svg.polar(radius * chance.uniform(0.95, 1.04), turn) for turn in range(0, 360, 20)]
    shade = svg.radial(0, 0, radius, cloth, cloth, cloth, darken(cloth, 0.4))
    shapes = svg.polygon(belly, shade, (darken(cloth, 0.7), 0.03))
    shapes += svg.circle(0, 0, radius * 0.8, lighten(cloth, 0.2), (darken(cloth, 0.5), 0.025))
    shapes += svg.circle(0, 0, radius * 0.67, darken(cloth, 0.6))
    return shapes + pile(produce, radius * 0.63, chance)


def tied_sack(cloth: str, stamp: str) -> str:
    """A full sack on its side, about 1.7" by 1", with the farm's mark on it."""
    seam = darken(cloth, 0.68), 0.028
    bulge = svg.radial(-0.08, 0, 0.95, lighten(cloth, 0.18), cloth, darken(cloth, 0.32))
    neck = "M.6 -.1 L.95 -.25 Q.88 -.1 .98 0 Q.88 .1 .95 .24 L.6 .1Z"
    body = "M-.8 -.45 Q-.1 -.58 .35 -.43 Q.6 -.33 .7 -.1 V.1 Q.6 .33 .35 .43 Q-.1 .58 -.8 .45"
    creases = "M.68 -.05 L.36 -.22 M.68 0 L.3 .02 M.68 .05 L.38 .24 "
    creases += "M-.76 -.4 l.2 .12 M-.76 .4 l.2 -.12"
    return (
        svg.path(neck, darken(cloth, 0.12), seam)
        + svg.path(body + " Q-.7 0 -.8 -.45Z", bulge, seam)
        + svg.path(creases, None, seam, 0.45)
        + svg.line([(0.7, -0.12), (0.7, 0.12)], "#6b2a18", 0.07)
        + svg.path("M-.5 -.46 Q-.56 0 -.5 .46", None, (stamp, 0.07), 0.6)
        + svg.polygon(svg.ring(4, 0.22), None, (stamp, 0.04), 0.7)
        + svg.polygon(svg.ring(4, 0.09), stamp, opacity=0.7)
    )


def planks(width: float, depth: float, chance: Random, board: float = 0.27) -> str:
    """Boards that run left to right."""
    shapes = svg.box(0, 0, width, depth, DARK_TIMBER, corner=0.04)
    count = round(depth / board)
    for index in range(count):
        y = ((index + 0.5) / count - 0.5) * (depth - 0.04)
        tone = blend(darken(TIMBER, 0.2), lighten(TIMBER, 0.1), chance.random())
        shapes += svg.box(0, y, width - 0.06, depth / count - 0.035, tone, corner=0.02)
    return shapes
