"""Furniture. Pieces share four footprints, so rooms can differ to the eye and still play alike.

Each piece is a list of layers, lowest first; each layer darkens what it stands on.
"""

from collections.abc import Callable
from itertools import product
from random import Random

from assets.generators.house import props
from assets.generators.house.props import DYES, INK, LINEN, OAK, OUTLINE, PINE, WALNUT
from assets.generators.paint import FINE, svg, textiles
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import blend, darken, lighten
from assets.generators.paint.masonry import block, cuts
from assets.generators.paint.svg import place
from assets.generators.paint.tilesets import Property, Shape, Tile, rectangle

LARGE = rectangle("furniture", 4.6, 2.8)
NARROW = rectangle("furniture", 4, 1)
SQUARE = rectangle("furniture", 2, 2)
ROUND = Shape("furniture", [(0, 0)], 1.4)
QUARTERS = tuple(product((-0.5, 0.5), repeat=2))


def _seats(random: Random, cloth: str, places: tuple[float, ...]) -> str:
    return "".join(
        place(props.chair(cloth), x, y, angle + random.uniform(-7, 7))
        for x in places
        for y, angle in ((-0.97, 0), (0.97, 180))
    )


def dining_table(random: Random) -> list[str]:
    places = (-1.65, -0.55, 0.55, 1.65)
    table = props.top(random, 4.6, 1.8, OAK) + svg.box(0, 0, 4.6, 0.5, LINEN)
    meal = "".join(
        place(props.plate(random.choice(("", "#a4562a", "#6f8c3c"))), x, y)
        for x, y in product(places, (-0.57, 0.57))
    )
    meal += place(props.loaf(), -1.15, 0, 10) + place(props.bowl("#c4402e"), 1.1, scale=0.8)
    return [_seats(random, "#a83830", places), table, meal, props.candle()]


def counting_desk(random: Random) -> list[str]:
    desk = props.top(random, 4.6, 1.8, WALNUT) + svg.box(
        0, 0, 4, 1.3, "#2f5c46", (props.BRASS, 0.03)
    )
    work = place(props.ledger(), -1.15, 0.05, -8) + place(props.coins(random, 16), 0.8, 0.1)
    work += place(svg.box(0, 0, 0.5, 0.7, LINEN) + svg.circle(0, 0.15, 0.08, DYES[0]), 1.6, 0, 14)
    return [_seats(random, "#2c5f78", (-1.6, 0, 1.6)), desk, work, props.candle()]


def kitchen_table(random: Random) -> list[str]:
    benches = "".join(place(props.top(random, 4.4, 0.45, OAK), 0, y) for y in (-1.16, 1.16))
    food = place(props.loaf(), -1.6, -0.3, -20) + place(props.loaf(), -1.4, 0.3, 12)
    food += place(props.bowl("#c4402e"), 1.6, -0.2) + place(props.bowl("#8aa83c"), 0.8, 0.25)
    food += place(props.plate("#e0b040"), -0.65, -0.2, scale=1.3)
    return [benches, props.top(random, 4.6, 1.7, PINE), food, props.candle()]


def bed(random: Random) -> list[str]:
    frame = props.top(random, 4.6, 2.8, WALNUT) + svg.box(0, 0, 4.2, 2.5, LINEN, corner=0.15)
    pillows = "".join(place(textiles.cushion(1.05, LINEN), -1.55, y, 90) for y in (-0.6, 0.6))
    quilt = svg.box(0.55, 0, 3.1, 2.66, "#34568c", (INK, 0.03), corner=0.12)
    for column, row in product(range(5), repeat=2):
        patch = svg.radial(0, 0, 0.3, "#5a80b8", "#3c6098")
        quilt += place(svg.polygon(svg.ring(4, 0.25), patch), column * 0.5 - 0.25, row * 0.5 - 1)
    quilt += svg.box(-0.82, 0, 0.45, 2.68, "#f6eedc", ("#8a7a60", 0.02), corner=0.1)
    posts = "".join(place(props.disc(0.17, OAK), u * 4.3, v * 2.5) for u, v in QUARTERS)
    return [frame, pillows, quilt, posts]


def cargo(random: Random) -> list[str]:
    lower = "".join(
        place(props.crate(random, 1.34), x, y, random.uniform(-3, 3))
        for x, y in ((-1.6, -0.7), (-1.6, 0.7), (-0.2, 0.7), (1.6, -0.7), (0.2, -0.7))
    )
    lower += place(props.barrel(0.62), 1.66, 0.74, 30) + place(props.sack(DYES[2]), 0.78, 0.5)
    pallet = props.top(random, 4.6, 2.8, "#5c4228")
    return [pallet, lower, place(props.crate(random, 1.2), -0.5, -0.1, 16), props.candle()]


def cloth_counter(random: Random) -> list[str]:
    bolts = ""
    for x, dye in zip((-1.85, -1.3, -0.75, 0.75, 1.3, 1.85), DYES, strict=True):
        roll = svg.linear(
            (-0.25, 0), (0.25, 0), darken(dye, 0.3), lighten(dye, 0.3), darken(dye, 0.4)
        )
        bolt = svg.box(0, 0, 0.5, random.uniform(1.7, 2.3), roll, (INK, 0.025), corner=0.08)
        bolts += place(bolt + svg.box(0, 0.4, 0.5, 0.07, LINEN), x, 0, random.uniform(-3, 3))
    return [props.top(random, 4.6, 2.8, OAK), bolts, props.candle()]


def _case() -> str:
    return svg.box(0, 0, 3.96, 0.96, OAK, OUTLINE) + svg.box(0, 0, 3.76, 0.76, "#2e1a0e")


def bookcase(random: Random) -> list[str]:
    books = ""
    for x, width in cuts(random, 3.7, 0.19):
        tall = random.uniform(0.5, 0.74)
        books += svg.box(x, tall / 2 - 0.37, width - 0.025, tall, random.choice(DYES))
        books += svg.box(x, -0.2, width - 0.06, 0.03, props.BRASS)
    return [_case(), books]


def wine_rack(random: Random) -> list[str]:
    bottles = ""
    for index in range(11):
        outline = "M-.13 -.35 H.13 V.05 L.045 .17 V.36 H-.045 V.17 L-.13 .05Z"
        bottle = svg.path(outline, random.choice(("#3c7a48", "#7c2838", "#5c8434")))
        bottle += svg.box(0, -0.14, 0.26, 0.16, LINEN) + svg.box(0, 0.33, 0.1, 0.08, props.BRASS)
        bottles += place(bottle, (index - 5) * 0.335)
    return [_case(), bottles]


def dresser(random: Random) -> list[str]:
    ware = "".join(place(props.plate(), x, scale=1.2) for x in (-1.5, -0.85, 1.5))
    return [props.top(random, 4, 1, WALNUT), ware + place(props.bowl("#dd9a30"), 0.4)]


def hearth(random: Random) -> list[str]:
    stones = svg.box(0, 0, 4, 1, "#241e1c", OUTLINE)
    for x, width in cuts(random, 3.96, 0.55):
        colour = blend("#7c726c", "#9c9088", random.random())
        stones += place(block(random, width - 0.04, 0.92, colour), x)
    fire = svg.box(0, 0.1, 2.2, 0.78, "#1a0e0c", corner=0.2) + svg.glow(0, 0.1, 0.7, "#ff6a1c")
    for tilt in (-0.16, 0.16):
        fire += svg.line([(-0.7, 0.1 - tilt), (0.7, 0.1 + tilt)], "#5a3418", 0.17)
    for size, colour in ((0.42, "#e8541a"), (0.3, "#ffa030"), (0.16, "#fff0a8")):
        flame = [(x * 1.5, y * 0.9 + 0.1) for x, y in svg.star(7, size, size * 0.55)]
        fire += svg.polygon(flame, colour)
    return [stones, fire]


def settle(random: Random) -> list[str]:
    cushions = "".join(place(textiles.cushion(1, "#a83830"), x, 0.08) for x in (-1.15, 0, 1.15))
    back = svg.path("M-1.9 .4 V-.4 H1.9 V.4", None, (darken(WALNUT, 0.3), 0.17))
    return [props.top(random, 4, 1, OAK), cushions, back]


def crates(random: Random) -> list[str]:
    lower = "".join(place(props.crate(random, 0.97), x, y) for x, y in QUARTERS)
    return [lower, place(props.crate(random, 1), 0.05, -0.05, 24)]


def barrels(random: Random) -> list[str]:
    casks = "".join(place(props.barrel(0.49), x, y, random.uniform(0, 180)) for x, y in QUARTERS)
    return [props.top(random, 2, 2, "#5c4228"), casks]


def spice_sacks(random: Random) -> list[str]:
    spices = zip(QUARTERS, ("#d8901c", "#b03c20", "#7c8c34", "#6c4028"), strict=True)
    sacks = "".join(
        place(props.sack(spice), x, y, random.uniform(0, 90)) for (x, y), spice in spices
    )
    return [props.top(random, 2, 2, "#5c4228"), sacks]


def planter(random: Random) -> list[str]:
    trough = svg.box(0, 0, 1.96, 1.96, "#a4623c", OUTLINE, corner=0.1)
    layers = [trough + svg.box(0, 0, 1.6, 1.6, "#33221a")]
    for length, green in ((1.05, "#2c6434"), (0.8, "#448a3c"), (0.5, "#72b04c")):
        leaf = svg.path("M0 0 Q.55 -.36 1 0 Q.55 .36 0 0Z", green, (darken(green, 0.4), 0.025))
        leaf += svg.line([(0, 0), (0.85, 0)], lighten(green, 0.3), 0.02)
        angles = (index * 45 + random.uniform(-14, 14) + length * 90 for index in range(8))
        layers.append("".join(place(leaf, angle=angle, scale=length) for angle in angles))
    return layers


def _round_table(cloth: str, surface: str, laid: str) -> list[str]:
    chairs = "".join(place(place(props.chair(cloth), 0, -0.97), angle=a) for a in range(0, 360, 60))
    table = props.disc(1.02, OAK) + svg.circle(0, 0, 0.88, surface, (lighten(OAK, 0.4), 0.025))
    return [chairs, table, laid, props.candle()]


def card_table(random: Random) -> list[str]:
    card = svg.box(0, 0, 0.2, 0.28, LINEN, (INK, 0.012)) + svg.polygon(svg.ring(4, 0.06), DYES[0])
    hands = "".join(place(place(card, 0, -0.62), angle=a) for a in (0, 14, 28, 130, 144, 250, 264))
    return _round_table("#a83830", "#2f6a48", hands + place(props.coins(random, 6), 0.1, 0.3))


def supper_table(random: Random) -> list[str]:
    plates = (
        place(props.plate(random.choice(("", "#a4562a"))), *at) for at in svg.ring(3, 0.6, 30)
    )
    return _round_table("#44703f", OAK, "".join(plates))


PIECES: tuple[tuple[Shape, tuple[Callable[[Random], list[str]], ...]], ...] = (
    (LARGE, (dining_table, counting_desk, kitchen_table, bed, cargo, cloth_counter)),
    (NARROW, (bookcase, wine_rack, dresser, hearth, settle)),
    (SQUARE, (crates, barrels, spice_sacks, planter)),
    (ROUND, (card_table, supper_table)),
)


def _tile(name: str, footprint: Shape, layers: list[str]) -> Tile:
    across, down = (abs(extent) + footprint.radius for extent in footprint.points[0])
    canvas = Canvas(2 * across + 0.4, 2 * down + 0.4, samples=3)
    for layer in layers:
        if layer == props.candle():
            canvas.draw(layer)
        else:
            canvas.stand(layer, spread=0.045)
    canvas.tint(1 + canvas.noise(0.5, 1, 3) * 0.02)
    label = name.replace("_", " ")
    properties: dict[str, Property] = {"label": label, "placeable": True, "shadow": 0.35}
    return Tile(name.replace("_", "-"), canvas.image(FINE), "furniture", [footprint], properties)


def tiles() -> list[Tile]:
    return [
        _tile(piece.__name__, footprint, piece(Random(piece.__name__)))
        for footprint, pieces in PIECES
        for piece in pieces
    ]
