"""The market seen from the street: the menu's cover and the piece card's header.

Both are 160 units wide, with the ground beginning at `STREET`.
"""

from random import Random

import numpy as np

from assets.generators.market import goods, markers
from assets.generators.market.buildings import CANVAS_WHITE
from assets.generators.paint import Point, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import bell, blend, darken, lighten, mix, ramp

STREET = 27
NIGHT = "#120f24"
LAMPLIGHT = "#ffb45c"


def _sky(canvas: Canvas, moon: Point, chance: Random) -> None:
    dusk = mix("#0b1030", "#35285c", ramp(-50, 0, canvas.y))
    dusk = mix(dusk, "#b0505a", ramp(-14, 30, canvas.y))
    canvas.paint(np.ones_like(canvas.alpha), dusk)
    stars = ""
    for _ in range(240):
        x, y, size = chance.uniform(-80, 80), chance.uniform(-45, 0), chance.uniform(0.05, 0.14)
        stars += svg.circle(x, y, size, "#ffffff", opacity=chance.random() * -y / 45)
    canvas.draw(stars + svg.glow(*moon, 30, "#c8c8ff", 0.45))
    face = mix("#fff4d8", "#dcccb4", ramp(0, 1.4, canvas.noise(3, 5, 3)))
    canvas.paint(canvas.inside(6.5 - canvas.distance(*moon)), face)
    canvas.paint(ramp(0.3, 1.9, canvas.noise(45, 6, 4, down=5)) * 0.3, "#8a6c9c")
    for seed, (foot, colour) in enumerate([(2, "#3c2f60"), (11, "#2a224c")], 11):
        crest = foot - 8 * np.abs(canvas.noise(17, seed, 4)[0])
        haze = mix(colour, "#8c4658", ramp(foot - 10, foot + 22, canvas.y))
        canvas.paint(canvas.inside(canvas.y - crest), haze)


def _storey(width: float, colour: str, lit: float, chance: Random) -> str:
    """Latticed windows under upswept eaves. It stands on the origin and is 9 units high."""
    half = width / 2
    shapes = svg.box(0, -3.2, width, 6.6, colour)
    count = max(1, int(width / 3.2))
    for index in range(count):
        x = (index - (count - 1) / 2) * 3
        paper = blend(colour, LAMPLIGHT, lit * chance.choice((0.15, 0.7, 1)))
        lattice = f"M{x - 0.35} -4 v3 M{x + 0.35} -4 v3 M{x - 1} -3.2 h2 M{x - 1} -1.8 h2"
        shapes += svg.box(x, -2.5, 2, 3, paper) + svg.path(lattice, None, (colour, 0.14))
    slope = f"M{-half - 4} -6.8 Q{-half} -5.6 {2 - half} -9.2 "
    slope += f"H{half - 2} Q{half} -5.6 {half + 4} -6.8"
    eaves = f" Q{half + 3} -4.8 {half} -4.8 H{-half} Q{-half - 3} -4.8 {-half - 4} -6.8Z"
    tiles = svg.linear((0, -9), (0, -5), blend(colour, "#5a78a8", 0.3), colour)
    return shapes + svg.path(slope + eaves, tiles, (blend(colour, "#d0704c", lit * 0.4), 0.16))


def _house(width: float, storeys: int, colour: str, lit: float, chance: Random) -> str:
    floors = [
        svg.place(_storey(width - 3.4 * floor, colour, lit, chance), 0, -8.6 * floor)
        for floor in range(storeys)
    ]
    spire = svg.polygon([(-0.5, 0), (0, -6), (0.5, 0)], colour) if storeys > 2 else ""
    return svg.place(spire, 0, -8.6 * storeys) + "".join(reversed(floors))


def _town(canvas: Canvas, chance: Random) -> None:
    far = svg.place(_house(24, 5, "#241c42", 0.8, chance), 20, STREET - 3, scale=0.92)
    for x in range(-78, 84, 13):
        house = _house(chance.uniform(14, 22), chance.randint(1, 2), "#2e2046", 0.7, chance)
        far += svg.place(house, x, STREET, scale=chance.uniform(0.6, 0.8))
    canvas.draw(far)
    canvas.paint(bell(canvas.y - STREET, 9) * 0.42, "#f08850")
    for x, storeys, scale in (-46, 2, 1.15), (52, 2, 1.1), (-73, 3, 1.5), (77, 3, 1.45):
        canvas.draw(svg.place(_house(22, storeys, NIGHT, 1, chance), x, STREET + 1, scale=scale))


def _street(canvas: Canvas, chance: Random) -> None:
    stones, y, depth = svg.box(0, STREET + 15, 160, 30, "#17132a"), float(STREET), 0.4
    while y < 46:
        x = -82 - chance.uniform(0, 5)
        while x < 82:
            width = depth * chance.uniform(2.6, 4.2)
            tone = blend("#2c2946", "#423a56", chance.random())
            stones += svg.box(
                x + width / 2, y + depth / 2, width * 0.95, depth * 0.84, tone, corner=depth / 3
            )
            x += width
        y, depth = y + depth, depth * 1.14
    ground = canvas.draw(stones)
    shine = bell(canvas.x / 3.2, 17) * ramp(52, STREET, canvas.y) * ground
    canvas.colour = canvas.colour * mix("#000000", "#ff8410", shine) * 2.3 + canvas.colour


def _stall(colour: str, wares: tuple[goods.Produce, ...], chance: Random) -> str:
    """A lit stall from the front, standing on the origin."""
    shapes = svg.ellipse(0, 0, 15, 1.3, NIGHT, opacity=0.6)
    shapes += svg.box(0, -9, 22, 10, svg.radial(0, -11, 13, "#ffd890", "#c06a30", "#4a2018"))
    shapes += svg.path("M-11 0 V-15 M11 0 V-15", None, (goods.DARK_TIMBER, 0.8))
    for index, produce in enumerate(wares):
        heap = goods.pile(produce, 0.5, chance)
        shapes += svg.place(heap, (index - 1.5) * 5.2, -5.6, scale=4.6)
    shapes += svg.box(0, -2.7, 23, 5.4, svg.linear((0, -5), (0, 0), "#7a4626", "#2a170f"))
    shapes += svg.path(" ".join(f"M{x} -5 V0" for x in range(-9, 10, 3)), None, (NIGHT, 0.15), 0.6)
    shapes += svg.box(0, -5.4, 24, 0.7, "#c8884a", (goods.DARK_TIMBER, 0.12))
    for index in range(-5, 6):
        dye = (CANVAS_WHITE, colour)[index % 2]
        cloth = svg.linear((0, -19), (0, -13), blend(dye, NIGHT, 0.65), blend(dye, LAMPLIGHT, 0.15))
        left, right = index - 0.5, index + 0.51
        stripe = (left * 1.9, -19), (right * 1.9, -19), (right * 2.4, -13.5), (left * 2.4, -13.5)
        shapes += svg.circle(index * 2.4, -13.5, 1.2, darken(dye, 0.22)) + svg.polygon(
            stripe, cloth
        )
    return shapes


def _festoon(start: Point, end: Point, sag: float, count: int, scale: float) -> str:
    def along(share: float) -> Point:
        drop = 4 * sag * share * (1 - share)
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share + drop

    shapes = svg.line([along(step / 40) for step in range(41)], "#0a0814", scale * 1.5)
    for index in range(count):
        paper = markers.AMBER_PAPER if index % 3 == 1 else markers.RED_PAPER
        halo = svg.glow(0, 0, 62, lighten(blend(paper, LAMPLIGHT, 0.6), 0.05), 0.6)
        x, y = along((index + 0.5) / count)
        shapes += svg.place(halo + markers.lantern(paper), x, y + 14 * scale, scale=scale)
    return shapes


def cover() -> Canvas:
    canvas, chance = Canvas(160, 90, pixels=10, samples=1), Random(4)
    _sky(canvas, (43, -19), chance)
    _town(canvas, chance)
    _street(canvas, chance)
    canvas.draw(_festoon((-40, 7), (46, 8), 5, 13, 0.06))
    for x, y, scale, colour, wares in (
        (-21, 29, 0.62, "#23888e", goods.SPICES),
        (27, 29.5, 0.66, "#7448a4", goods.VEGETABLES),
        (-53, 35, 1.15, "#c8362e", goods.FRUIT),
        (60, 34, 1.05, "#2f68b4", goods.FRUIT[::-1]),
    ):
        stall = _stall(colour, wares[:4], chance) + svg.glow(0, -9, 24, LAMPLIGHT, 0.25)
        canvas.draw(svg.place(stall, x, y, scale=scale))
    canvas.draw(_festoon((-62, -9), (66, -6), 8, 11, 0.105))
    canvas.draw(_festoon((-84, -37), (84, -46), 11, 8, 0.2))
    for x, y, scale, opened in (17, 33, 0.2, False), (38, 33.5, 0.3, False), (26, 35, 0.38, True):
        shadow = svg.ellipse(0, 20, 23, 4.5, NIGHT, opacity=0.7)
        jar = canvas.draw(svg.place(shadow + markers.vessel(opened), x, y, scale=scale))
        canvas.colour = canvas.colour * mix("#ffffff", "#f4d0b4", jar)
    canvas.tint(1 - 0.35 * ramp(50, 105, canvas.distance()))
    return canvas


def backdrop() -> Canvas:
    """Quiet in the middle, where a portrait goes, and dark below, behind a name."""
    canvas, chance = Canvas(160, 160 * 390 / 924, pixels=924 / 160), Random(4)
    _sky(canvas, (-28, -13), chance)
    _town(canvas, chance)
    canvas.draw(
        _festoon((-82, -30), (0, -33), 7, 3, 0.23) + _festoon((0, -33), (82, -30), 7, 3, 0.23)
    )
    canvas.paint(ramp(-8, 30, canvas.y) * 0.85, NIGHT)
    return canvas
