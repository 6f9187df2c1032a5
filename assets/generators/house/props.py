"""The small things that furniture is made of and laid with, each centred on the origin."""

from random import Random

from assets.generators.house.floors import board
from assets.generators.paint import svg
from assets.generators.paint.fields import blend, darken, lighten

INK = "#24140a"
OUTLINE = (INK, 0.04)
OAK, WALNUT, PINE = "#b0763c", "#7e4826", "#c49a5e"
BRASS, IRON, LINEN = "#e0b450", "#3a3a42", "#ddd0b4"
DYES = ("#9a332c", "#2c5f78", "#c0963c", "#44703f", "#d2c198", "#643c78")


def top(random: Random, width: float, depth: float, wood: str) -> str:
    """A boarded top with a moulded edge."""
    count = max(2, round(depth / 0.45))
    shapes = svg.box(0, 0, width, depth, darken(wood, 0.45), OUTLINE, corner=0.07)
    for index in range(count):
        plank = board(random, width - 0.04, depth / count, lighten(wood, random.uniform(0, 0.1)))
        shapes += svg.place(plank, 0, (index + 0.5) * depth / count - depth / 2)
    shapes += svg.box(0, 0, width - 0.14, depth - 0.14, None, (lighten(wood, 0.4), 0.025), 0.6)
    return shapes + svg.box(0, 0, width, depth, None, OUTLINE, corner=0.05)


def disc(radius: float, colour: str) -> str:
    fill = svg.radial(0, 0, radius, lighten(colour, 0.15), colour, darken(colour, 0.18))
    return svg.circle(0, 0, radius, fill, (INK, min(0.04, radius / 7)))


def chair(cloth: str) -> str:
    """A chair with its back at the top."""
    seat = svg.box(0, 0, 0.72, 0.72, WALNUT, OUTLINE, corner=0.1)
    plush = svg.radial(0, 0, 0.4, lighten(cloth, 0.15), darken(cloth, 0.25))
    seat += svg.box(0, 0.02, 0.56, 0.54, plush, corner=0.12)
    back = "M-.38 -.28 Q0 -.46 .38 -.28"
    return seat + svg.path(back, None, (INK, 0.18)) + svg.path(back, None, (OAK, 0.11))


def plate(food: str = "") -> str:
    shapes = svg.circle(0, 0, 0.23, "#cfcdc8", ("#5f5c56", 0.02))
    shapes += svg.circle(0, 0, 0.15, None, ("#a09c92", 0.02))
    return shapes + (svg.ellipse(0.01, 0, 0.11, 0.08, food) if food else "")


def candle() -> str:
    flame = svg.glow(0, 0, 0.6, "#ffe2a0", 0.8) + svg.polygon(svg.star(4, 0.17, 0.06), "#fffbe8")
    return disc(0.17, BRASS) + flame


def bowl(fruit: str) -> str:
    heap = [*svg.ring(6, 0.2), (0, 0)]
    return disc(0.38, "#5a3a20") + "".join(svg.place(disc(0.11, fruit), *at) for at in heap)


def loaf() -> str:
    crust = svg.ellipse(0, 0, 0.4, 0.22, svg.radial(0, 0, 0.42, "#ecbc70", "#a06222"), (INK, 0.02))
    cuts = (svg.line([(x - 0.05, -0.12), (x + 0.05, 0.12)], LINEN, 0.04) for x in (-0.18, 0, 0.18))
    return crust + "".join(cuts)


def ledger() -> str:
    shapes = svg.box(0, 0, 1.06, 0.72, LINEN, ("#6a2424", 0.06))
    shapes += svg.line([(0, -0.33), (0, 0.33)], "#8a7a58", 0.025)
    for y in (-0.2, -0.1, 0, 0.1, 0.2):
        for side in (-1, 1):
            shapes += svg.line([(side * 0.1, y), (side * 0.42, y)], "#7a6a50", 0.02)
    return shapes


def coins(random: Random, count: int) -> str:
    coin = svg.circle(0, 0, 0.08, "#f6cf56", ("#7a5410", 0.018))
    return "".join(
        svg.place(coin, random.gauss(0, 0.17), random.gauss(0, 0.17)) for _ in range(count)
    )


def crate(random: Random, size: float) -> str:
    wood, half = blend(OAK, PINE, random.random()), size / 2 - 0.11
    brace = [(-half + 0.05, -half + 0.05), (half - 0.05, half - 0.05)]
    shapes = top(random, size, size, darken(wood, 0.2))
    shapes += svg.line(brace, INK, 0.2) + svg.line(brace, wood, 0.15)
    for stroke in ((INK, 0.21), (lighten(wood, 0.1), 0.16)):
        shapes += svg.box(0, 0, 2 * half, 2 * half, None, stroke)
    return shapes


def barrel(radius: float) -> str:
    shapes = disc(1, "#7a4c28") + svg.circle(0, 0, 0.88, None, ("#70727a", 0.1))
    shapes += svg.circle(0, 0, 0.74, "#a87440", (INK, 0.06))
    for y in (-0.42, -0.14, 0.14, 0.42):
        half = (0.74**2 - y**2) ** 0.5
        shapes += svg.line([(-half, y), (half, y)], "#4a2c14", 0.04)
    return svg.place(shapes + svg.circle(0.3, 0, 0.1, INK), scale=radius)


def sack(spice: str) -> str:
    """An open sack, about 0.9" across."""
    cloth = svg.radial(0, 0, 0.55, "#e0cba0", "#d0b684", "#8c7448")
    shapes = svg.box(0, 0, 0.9, 0.86, cloth, (INK, 0.03), corner=0.32)
    heap = svg.radial(0, 0, 0.32, lighten(spice, 0.25), spice, darken(spice, 0.35))
    return shapes + svg.ellipse(0, 0, 0.32, 0.28, heap, ("#efe0b8", 0.05))
