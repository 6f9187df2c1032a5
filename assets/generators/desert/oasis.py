"""The oasis: a pool, its green bank and the palms around it."""

from random import Random

import numpy as np

from assets.generators.paint import FINE, Point, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import Field, bell, blend, darken, lighten, mix, ramp
from assets.generators.paint.tilesets import Property, Shape, Tile

POOL = 3.5, 2.4
PALMS = (
    (-3.8, -1.3, 1.7),
    (-1.7, -2.9, 1.5),
    (3.0, -2.1, 1.75),
    (4.2, 0.2, 1.35),
    (-2.7, 2.5, 1.6),
)
"""Each trunk's position, and the reach of its fronds."""
TRUNK = 0.25


def _shore(bearing: Field) -> Field:
    """How far the water reaches in each direction, as a share of the pool's ellipse."""
    return 1 + 0.1 * np.sin(bearing * 3 + 1) + 0.05 * np.sin(bearing * 5 + 4)


def _outline() -> list[Point]:
    bearings = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    across = np.cos(bearings) * _shore(bearings) * POOL[0]
    return list(zip(across, np.sin(bearings) * _shore(bearings) * POOL[1], strict=True))


def frond(random: Random, length: float, colour: str, tip: str = "#c0cc5c") -> str:
    """A feathered palm leaf from the origin towards the right."""
    curl = random.uniform(-0.2, 0.2)
    spine = [(share, curl * share**2) for share in np.linspace(0, 1, 17)]
    shapes = ""
    for side, tone in ((-1, lighten(colour, 0.1)), (1, darken(colour, 0.2))):
        for x, y in spine[1:-1]:
            spread = 0.2 * np.sin(np.pi * x**0.8) ** 0.7 * random.uniform(0.85, 1.1)
            leaflet = [(x - 0.06, y), (x + 0.11, y + side * spread), (x + 0.045, y)]
            shapes += svg.polygon(leaflet, blend(tone, tip, x * 0.35))
    return svg.place(shapes + svg.line(spine, blend(colour, tip, 0.8), 0.014), scale=length)


def _rosette(random: Random, count: int, length: float, colour: str) -> str:
    start = random.uniform(0, 360)
    return "".join(
        svg.place(
            frond(random, length * random.uniform(0.85, 1.05), colour),
            angle=start + index * 360 / count + random.uniform(-9, 9),
        )
        for index in range(count)
    )


def _pool(canvas: Canvas) -> None:
    across, down = canvas.x / POOL[0], canvas.y / POOL[1]
    out = np.hypot(across, down) / _shore(np.arctan2(down, across))
    rough = canvas.noise(0.5, 1, 4)
    grass = mix("#667f38", "#a3a552", ramp(-1.5, 1.5, canvas.noise(0.3, 2, 3) + (out - 1.3) * 4))
    canvas.paint(ramp(1.58, 1.17, out + rough * 0.06) * 0.92, grass)
    canvas.paint(
        ramp(1.15, 1.06, out + rough * 0.015), mix("#8f7a4e", "#c4a970", ramp(1, 1.1, out))
    )
    water = mix("#7fd4b8", "#2a9c9e", ramp(1.02, 0.7, out + rough * 0.015))
    water = mix(water, "#11607a", ramp(0.82, 0.2, out + rough * 0.02))
    glints = bell(canvas.noise(0.55, 3, 2, 0.32), 0.13) * (0.06 + 0.12 * out.clip(0, 1))
    water = mix(water, "#eafff4", glints + bell(out - 0.985, 0.012) * 0.6)
    canvas.paint(ramp(1.006, 0.994, out), water)


def _plants(canvas: Canvas, random: Random) -> None:
    ferns = ""
    for x, y in _outline():
        for _ in range(random.randint(0, 2)):
            out = random.uniform(1.13, 1.38)
            fern = _rosette(random, 7, random.uniform(0.2, 0.42), "#4f8a36")
            ferns += svg.place(fern, random.gauss(x * out, 0.12), random.gauss(y * out, 0.12))
    canvas.stand(ferns, spread=0.03)
    tiers = [
        "".join(svg.place(_rosette(random, count, r * share, colour), x, y) for x, y, r in PALMS)
        for count, share, colour in ((10, 1, "#2c5c2e"), (8, 0.82, "#457e36"), (6, 0.52, "#66a845"))
    ]
    shadow = canvas.render(svg.place("".join(tiers), 0.55, 0.5))[1]
    canvas.paint(canvas.blur(shadow, 0.04) * 0.4, "#2c1c20")
    for tier in tiers:
        canvas.stand(tier, spread=0.035)
    dates = "".join(
        svg.circle(x, y, 0.085, "#9a5a26", ("#4a2810", 0.02)) for x, y in svg.ring(3, 0.09)
    )
    canvas.draw("".join(svg.place(dates, x, y, x * 40) for x, y, _ in PALMS))


def tile() -> Tile:
    """Its palms' shadows are baked, since the pool beneath them must cast none."""
    canvas = Canvas(13, 10.5)
    _pool(canvas)
    _plants(canvas, Random(4))
    shapes = [Shape("water", _outline()), *(Shape("palm", [(x, y)], TRUNK) for x, y, _ in PALMS)]
    properties: dict[str, Property] = {"label": "oasis", "placeable": True}
    return Tile("oasis", canvas.image(FINE), "oasis", shapes, properties)
