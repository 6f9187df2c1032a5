"""Stone walls, pillars and the flat sills that mark doorways and exits."""

from random import Random

from assets.generators.paint import FINE, svg
from assets.generators.paint.canvas import NEUTRAL_SHADE, Canvas
from assets.generators.paint.fields import blend
from assets.generators.paint.masonry import block, cuts
from assets.generators.paint.tilesets import Property, Tile, rectangle

THICK = 0.8
MARGIN = 1.2
MORTAR = "#1b1718"
SPANS = (2, 3, 4, 6, 7, 8, 9, 10, 12, 14, 15, 38)
"""The walls on offer, in inches between the centres of their end posts."""
SHORT_WALL = 4
SHADOW = 0.7


def _masonry(canvas: Canvas, random: Random, x: float, span: float) -> None:
    bed = svg.box(x, 0, span + THICK, THICK, MORTAR, corner=0.05)
    canvas.paint(canvas.blur(canvas.render(bed)[1], 0.18) * 0.8, "#0e0a0e")
    canvas.draw(bed)
    stones = ""
    for middle, length in cuts(random, span - THICK, 0.95) if span > THICK else ():
        colour = blend("#9a9aa8", "#bcbac2", random.random())
        stones += svg.place(block(random, length - 0.05, THICK - 0.2, colour, 0.2), x + middle)
    for end in (x - span / 2, x + span / 2):
        stones += svg.place(block(random, THICK - 0.09, THICK - 0.09, "#d2ced0", 0), end)
    canvas.draw(stones, 0.1, 0.035)


def _finish(canvas: Canvas) -> Canvas:
    canvas.tint(1 + canvas.noise(0.25, 2, 3) * 0.025)
    canvas.light(NEUTRAL_SHADE)
    return canvas


def _wall(span: int) -> Tile:
    canvas = Canvas(span + THICK + MARGIN, THICK + MARGIN)
    _masonry(canvas, Random(span), 0, span)
    properties: dict[str, Property] = {"label": "wall", "shadow": SHADOW}
    if span == SHORT_WALL:
        properties |= {"label": "short wall", "placeable": True}
    shape = rectangle("wall", span + THICK, THICK)
    return Tile(f"wall-{span}", _finish(canvas).image(FINE), "wall", [shape], properties)


def _doorway() -> Tile:
    """Two stubs of wall, 3.2" apart."""
    canvas, random, stubs = Canvas(7.6 + MARGIN, THICK + MARGIN), Random(1), (-2.7, 2.7)
    for x in stubs:
        _masonry(canvas, random, x, 1.4)
    shapes = [rectangle("wall", 1.4 + THICK, THICK, x) for x in stubs]
    properties: dict[str, Property] = {"label": "doorway", "placeable": True, "shadow": SHADOW}
    return Tile("doorway", _finish(canvas).image(FINE), "wall", shapes, properties)


def _pillar() -> Tile:
    canvas = Canvas(2, 2)
    canvas.stand(svg.box(0, 0, 1.2, 1.2, MORTAR, corner=0.06), spread=0.12)
    canvas.draw(block(Random(1), 1.1, 1.1, "#8b8690", 0), 0.1, 0.03)
    canvas.stand(svg.polygon(svg.ring(8, 0.48, 22.5), "#d2ced0"), 0.3, 0.05, 0.03)
    properties: dict[str, Property] = {"label": "pillar", "shadow": SHADOW}
    return Tile(
        "pillar", _finish(canvas).image(FINE), "wall", [rectangle("wall", 1.2, 1.2)], properties
    )


def _sill() -> Tile:
    """A wooden threshold: flat, and unlike the walls, so that the way reads as open."""
    canvas = Canvas(4, 0.5)
    canvas.draw(svg.box(0, 0, 4, 0.3, "#8a6a44", ("#3a2a1c", 0.03)))
    return Tile("sill", _finish(canvas).image(FINE))


def _exit() -> Tile:
    """A doorstep with brass arrows that point down, off the table."""
    canvas = Canvas(4, 1.25)
    canvas.draw(svg.box(0, 0.2, 4, 0.84, "#4c5468", (MORTAR, 0.04)))
    arrow = svg.line([(-0.26, 0.06), (0, 0.34), (0.26, 0.06)], "#e6bc6a", 0.11)
    canvas.draw("".join(svg.place(arrow, x) for x in (-1, 0, 1)))
    return Tile("exit", _finish(canvas).image(FINE))


def tiles() -> list[Tile]:
    return [*map(_wall, SPANS), _doorway(), _pillar(), _sill(), _exit()]
