"""Cut stones and rubble, seen from above."""

from random import Random

from assets.generators.paint import svg
from assets.generators.paint.fields import darken, lighten


def cuts(random: Random, length: float, step: float) -> list[tuple[float, float]]:
    """The centre and length of each uneven piece, about `step` long, that fills a centred span."""
    weights = [random.uniform(0.72, 1.28) for _ in range(max(1, round(length / step)))]
    pieces = []
    start = -length / 2
    for weight in weights:
        size = length * weight / sum(weights)
        pieces.append((start + size / 2, size))
        start += size
    return pieces


def block(random: Random, width: float, height: float, colour: str, cracked: float = 0.3) -> str:
    """A stone with chipped corners, and a crack with the chance `cracked`."""
    corners = []
    for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        x, y = u * width / 2, v * height / 2
        chip = [(x, y - v * random.uniform(0.02, 0.08)), (x - u * random.uniform(0.02, 0.08), y)]
        corners += chip if u == v else chip[::-1]
    shapes = svg.polygon(corners, colour)
    if random.random() < cracked:
        x = random.uniform(-0.3, 0.3) * width
        crack = [(x + random.uniform(-0.1, 0.1) * width, (n / 5 - 0.5) * height) for n in range(4)]
        shapes += svg.line(crack, darken(colour, 0.5), 0.018, 0.7)
    return shapes


def pebble(random: Random, radius: float, colour: str) -> str:
    corners = [
        (x * random.uniform(0.75, 1.15), y * random.uniform(0.6, 1))
        for x, y in svg.ring(7, radius, random.uniform(0, 90))
    ]
    fill = svg.linear((-radius, -radius), (radius, radius), lighten(colour, 0.35), colour)
    return svg.polygon(corners, fill, (darken(colour, 0.35), 0.012))
