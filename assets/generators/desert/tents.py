"""Seven tents, each closed, open and collapsed, that can be told apart without colour."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from assets.generators.paint import FINE, Point, svg, textiles
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import Field, bell, darken, mix, ramp
from assets.generators.paint.tilesets import Property, Shape, Tile, rectangle

PICTURE = 4.5
HALF_WIDTH, HALF_DEPTH, RADIUS = 1.6, 1.2, 1.55
HALF_DOOR = 0.525
CREAM, GOLD, WOOD, DARK_WOOD = "#ecdcb8", "#dcae4e", "#96693a", "#3d2612"
SHADE = "#8c7880"

Pattern = Callable[[Field, Field], Field]
"""Positive where cloth is dyed, given turns of the pattern along the eaves and up the roof."""


def stripes(along: Field, _up: Field) -> Field:
    return np.cos(along)


def bands(_along: Field, up: Field) -> Field:
    return np.asarray(np.sin(up * 1.3) + 0.2)


def checks(along: Field, up: Field) -> Field:
    return np.asarray(np.sin(along * 0.75) * np.sin(up * 0.8) * 2)


def zigzags(along: Field, up: Field) -> Field:
    return np.asarray(np.sin(up + np.arccos(np.cos(along * 0.75))) + 0.25)


def diamonds(along: Field, up: Field) -> Field:
    return np.asarray(3.9 - np.arccos(np.cos(along)) - np.arccos(np.cos(up * 0.8)))


def swirls(along: Field, up: Field) -> Field:
    return np.cos(along * 0.5 + up * 0.5) + 0.2


@dataclass(frozen=True)
class Tent:
    """`pitched` is the angle at which the map shows it, for which its slopes are lit."""

    name: str
    dye: str
    pattern: Pattern
    is_round: bool
    carpet: tuple[str, str]
    pitched: float

    @property
    def front(self) -> float:
        return RADIUS if self.is_round else HALF_DEPTH

    def roof(self, x: Field, y: Field) -> tuple[Field, Field]:
        """Turns of the pattern along the eaves, and inches in from them."""
        if self.is_round:
            return np.arctan2(x, y) * 16, RADIUS - np.hypot(x, y)
        side, end = HALF_DEPTH - np.abs(y), (HALF_WIDTH - np.abs(x)) * 1.25
        return np.where(side > end, y, x) * 13.7, np.minimum(side, end)

    def cloth(self, along: Field, depth: Field) -> Field:
        colour = mix(CREAM, self.dye, ramp(-0.16, 0.16, self.pattern(along, depth * 13)))
        colour = mix(colour, GOLD, ramp(0.2, 0.185, depth))
        return mix(colour, darken(self.dye, 0.3), ramp(0.135, 0.12, depth))

    def poles(self) -> list[Point]:
        if self.is_round:
            return svg.ring(8, RADIUS, 22.5)
        return [(x, y) for x in (-HALF_WIDTH, HALF_WIDTH) for y in (-HALF_DEPTH, HALF_DEPTH)]


TENTS = (
    Tent("red", "#b5352e", stripes, False, ("#2f5f68", "#232c48"), -4),
    Tent("teal", "#1f7884", stripes, True, ("#7c2c2c", "#2c2440"), 275),
    Tent("saffron", "#d68a1c", zigzags, False, ("#33566e", "#4a2228"), 98),
    Tent("blue", "#33528c", diamonds, False, ("#86382a", "#3a2030"), 172),
    Tent("purple", "#6c4482", swirls, True, ("#2f6258", "#22303c"), 45),
    Tent("green", "#437a38", bands, True, ("#74303e", "#33233c"), 225),
    Tent("black", "#463a3a", checks, True, ("#8a4a26", "#3c2224"), 315),
)


def _guy_ropes(tent: Tent) -> str:
    shapes = ""
    for x, y in tent.poles():
        peg = x * 1.2, y * 1.23
        shapes += svg.line([(x, y), peg], "#6b4a28", 0.028) + svg.circle(*peg, 0.045, DARK_WOOD)
    return shapes


def _mat(tent: Tent) -> str:
    """The runner that leads in at the door, so that the door shows from any distance."""
    y = tent.front + 0.22
    shapes = svg.box(0, y, 0.86, 0.66, darken(tent.dye, 0.12), (darken(tent.dye, 0.55), 0.025))
    shapes += svg.box(0, y, 0.72, 0.52, None, (GOLD, 0.03))
    for x in np.linspace(-0.39, 0.39, 10):
        shapes += svg.line([(x, y + 0.34), (x, y + 0.42)], CREAM, 0.035)
    return shapes


def _finial(x: float, y: float, radius: float = 0.1) -> str:
    shine = svg.radial(x, y, radius, "#fff3c0", GOLD, "#a87820")
    return svg.circle(x, y, radius, shine, ("#5a3c14", 0.02))


def _doorway(tent: Tent) -> str:
    """A dark opening between two flaps, tied back."""
    gloom = svg.linear((0, -0.7), (0, 0.1), "#120a08", "#22130c", "#4a2c18")
    shapes = svg.path("M-.5 .06 Q-.2 -.2 0 -.72 Q.2 -.2 .5 .06Z", gloom)
    for side in (-1, 1):
        flap = f"M0 -.74 Q{side * 0.16} -.2 {side * 0.44} .08 L{side * 0.62} -.06"
        flap += f" Q{side * 0.3} -.34 0 -.74Z"
        shapes += svg.path(flap, GOLD, (darken(tent.dye, 0.55), 0.022))
        shapes += _finial(side * HALF_DOOR, 0.03, 0.085)
    return svg.place(shapes, 0, tent.front - 0.03)


def _closed(tent: Tent) -> Image.Image:
    canvas = Canvas(PICTURE, PICTURE, samples=3)
    along, depth = tent.roof(canvas.x, canvas.y)
    if tent.is_round:
        sag = np.abs(np.cos(along / 4)) * canvas.distance() * ramp(-0.3, 0.5, depth) * 0.055
        seams = bell(np.cos(along / 4) * canvas.distance(), 0.05)
    else:
        sag = np.abs(np.sin(along / 4)) * depth * (1.25 - depth) * 0.11
        hip = HALF_DEPTH - np.abs(canvas.y) - (HALF_WIDTH - np.abs(canvas.x)) * 1.25
        seams = np.maximum(bell(hip, 0.028), bell(canvas.y, 0.02) * (hip < 0))
    canvas.draw(_guy_ropes(tent) + _mat(tent))
    roof = canvas.inside(depth + np.abs(np.sin(along * 1.5)) * 0.06 - 0.02)
    canvas.paint(canvas.blur(roof, 0.05) * 0.75, "#2a160c")
    canvas.paint(roof, tent.cloth(along, depth) * (1 - 0.28 * seams)[..., None])
    canvas.height = (depth.clip(0) / tent.front) ** 1.3 * 0.8 - sag + canvas.noise(0.3, 1) * 0.004
    canvas.light(SHADE, turned=tent.pitched)
    peaks = _finial(0, 0, 0.13) if tent.is_round else _finial(-0.64, 0) + _finial(0.64, 0)
    canvas.stand(peaks + _doorway(tent), spread=0.02)
    return canvas.image(FINE)


def _furnishings(tent: Tent) -> str:
    if tent.is_round:
        shapes = textiles.round_carpet(1.2, *tent.carpet)
        seats = [(*svg.polar(1.22, angle), angle + 90.0) for angle in (205, 228, 312, 335)]
    else:
        shapes = textiles.carpet(2.5, 1.75, *tent.carpet)
        seats = [(-1.24, -0.84, -35), (-0.84, -0.94, 6), (1.24, -0.84, 40), (1.3, 0.8, 100)]
    for index, seat in enumerate(seats):
        shapes += svg.place(textiles.cushion(0.44, (tent.dye, "#d9a441")[index % 2]), *seat)
    return shapes


def _open(tent: Tent) -> Image.Image:
    canvas = Canvas(PICTURE, PICTURE, samples=3)
    along, depth = tent.roof(canvas.x, canvas.y)
    weave = 1 + 0.06 * np.sin(canvas.x * 55) * np.sin(canvas.y * 55)
    canvas.paint(canvas.inside(depth), "#9a7a4c")
    canvas.tint(weave)
    canvas.draw(_guy_ropes(tent) + _mat(tent))
    canvas.stand(_furnishings(tent), spread=0.02)
    beside_door = np.maximum(canvas.inside(np.abs(canvas.x) - HALF_DOOR), canvas.y < 0)
    wall = canvas.inside(0.085 - np.abs(depth)) * beside_door
    canvas.paint((canvas.blur(wall, 0.1) * 1.3).clip(0, 0.7), "#22120c")
    rolled = 1.05 - 0.6 * ramp(0.03, 0.1, np.abs(depth))
    canvas.paint(wall, mix(CREAM, tent.dye, ramp(-0.5, -0.3, np.cos(along))) * rolled[..., None])
    jamb = (RADIUS**2 - HALF_DOOR**2) ** 0.5 if tent.is_round else HALF_DEPTH
    posts = [(x, y) for x, y in tent.poles() if y < 0 or abs(x) > 1]
    canvas.draw("".join(svg.circle(x, y, 0.1, WOOD, (DARK_WOOD, 0.03)) for x, y in posts))
    canvas.draw(_finial(-HALF_DOOR - 0.05, jamb) + _finial(HALF_DOOR + 0.05, jamb))
    return canvas.image(FINE)


def _pole(start: Point, end: Point) -> str:
    return svg.line([start, end], DARK_WOOD, 0.13) + svg.line([start, end], WOOD, 0.08)


def _collapsed(tent: Tent, seed: int) -> Image.Image:
    canvas = Canvas(PICTURE, PICTURE, samples=3)
    pull, twist = canvas.noise(0.9, seed), canvas.noise(0.8, seed + 20)
    reach = canvas.distance(0.3, -0.15)
    bearing = np.arctan2(canvas.y + 0.15, canvas.x - 0.3)
    folds = np.abs(np.sin(bearing * 4.5 + pull * 0.8 + reach)) * ramp(0.05, 0.8, reach)
    slack = 1.02 + folds * 0.09
    along, depth = tent.roof((canvas.x + pull * 0.11) * slack, (canvas.y + twist * 0.11) * slack)
    canvas.draw(_pole((-0.9, 0.5), (-1.85, 1.0)) + _pole((0.8, 0.6), (1.6, 1.45)))
    heap = canvas.inside(depth)
    canvas.paint(canvas.blur(heap, 0.05) * 0.8, "#2a160c")
    dusty = mix(tent.cloth(along, depth), "#c9a878", ramp(-1, 2, canvas.noise(0.7, 5, 3)) * 0.35)
    canvas.paint(heap, dusty * (0.62 + 0.33 * folds**0.6)[..., None])
    canvas.height = ramp(0, 0.25, depth) * (folds * 0.15 + np.abs(twist) * 0.06)
    canvas.height += 0.3 * np.exp(-reach * 2)
    canvas.light(SHADE, turned=tent.pitched)
    canvas.stand(_pole((0.3, -0.15), (0.85, -0.8)) + _finial(0.3, -0.15, 0.12), spread=0.03)
    return canvas.image(FINE)


def tiles() -> list[Tile]:
    found = []
    for seed, tent in enumerate(TENTS):
        floor = (
            Shape("floor", [(0, 0)], RADIUS)
            if tent.is_round
            else rectangle("floor", 2 * HALF_WIDTH, 2 * HALF_DEPTH)
        )
        shapes = [floor, Shape("door", [(0, tent.front)])]
        name = f"tent-{tent.name}"
        properties: dict[str, Property] = {
            "label": f"{tent.name} tent",
            "placeable": True,
            "shadow": 0.9,
        }
        found += [
            Tile(name, _closed(tent), "tent", shapes, properties),
            Tile(f"{name}-open", _open(tent), properties={"shadow": 0.25}),
            Tile(f"{name}-collapsed", _collapsed(tent, seed), properties={"shadow": 0.15}),
        ]
    return found
