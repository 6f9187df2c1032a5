"""Carpets and cushions, seen from above and centred on the origin."""

from assets.generators.paint import svg
from assets.generators.paint.fields import blend, darken, lighten

THREAD = "#c9a867"


def _spaced(length: float, step: float) -> list[float]:
    count = max(1, round(length / step))
    return [length * (index / count - 0.5) for index in range(count + 1)]


def _diamond(x: float, y: float, across: float, down: float, colour: str, edge: float = 0) -> str:
    corners = [(x - across, y), (x, y - down), (x + across, y), (x, y + down)]
    return svg.polygon(corners, colour, (THREAD, edge) if edge else None)


def carpet(width: float, height: float, ground: str, border: str) -> str:
    """A fringed carpet with a patterned border and a medallion."""
    band = min(width, height) ** 0.7 * 0.13
    thread = (THREAD, band * 0.09)
    inner = width - 2.4 * band, height - 2.4 * band
    shapes = "".join(
        svg.line([(-width / 2 - band / 2, y), (width / 2 + band / 2, y)], "#d9c9a3", 0.03, 0.8)
        for y in _spaced(height - 0.08, 0.08)
    )
    shapes += svg.box(0, 0, width, height, border, (darken(border, 0.4), 0.03))
    shapes += svg.box(0, 0, width - 0.4 * band, height - 0.4 * band, None, thread)
    shapes += svg.box(0, 0, *inner, ground, thread)
    across, down = width / 2 - 0.7 * band, height / 2 - 0.7 * band
    studs = [(x, side * down) for x in _spaced(2 * across, band) for side in (-1, 1)]
    studs += [(side * across, y) for y in _spaced(2 * down, band) for side in (-1, 1)]
    shapes += "".join(_diamond(x, y, band / 4, band / 4, THREAD) for x, y in studs)
    for x in _spaced(inner[0] - band, band * 0.8):
        for y in _spaced(inner[1] - band, band * 0.8):
            shapes += _diamond(x, y, band / 9, band / 9, blend(ground, THREAD, 0.4))
    repeats = max(1, round(width / height / 1.6))
    for index in range(repeats):
        medallion = _medallion(inner[0] / repeats, inner[1], ground, border, thread[1])
        shapes += svg.place(medallion, inner[0] * ((index + 0.5) / repeats - 0.5))
    return shapes


def _medallion(width: float, height: float, ground: str, border: str, edge: float) -> str:
    shapes, size = "", min(width, height)
    for share, colour in ((0.36, border), (0.27, darken(ground, 0.2)), (0.18, border)):
        shapes += _diamond(0, 0, width * share, height * share * 1.1, colour, edge)
    return shapes + svg.polygon(svg.star(8, size * 0.1, size * 0.05), THREAD)


def round_carpet(radius: float, ground: str, border: str, gold: str = THREAD) -> str:
    """A round carpet with a rosette."""
    thread = (gold, radius**0.6 * 0.018)
    shapes = svg.circle(0, 0, radius, border, (darken(border, 0.4), 0.03))
    shapes += svg.circle(0, 0, radius * 0.96, None, thread)
    shapes += svg.circle(0, 0, radius * 0.8, ground, thread)
    for share, size, colour in ((0.88, 0.04, gold), (0.71, 0.025, blend(ground, gold, 0.5))):
        stud = _diamond(radius * share, 0, radius * size, radius * size, colour)
        shapes += "".join(svg.place(stud, angle=angle) for angle in range(0, 360, 10))
    for share, colour in ((0.6, border), (0.44, darken(ground, 0.2)), (0.28, border)):
        shapes += svg.polygon(svg.star(8, radius * share, radius * share * 0.76), colour, thread)
    return shapes + svg.polygon(svg.star(8, radius * 0.13, radius * 0.06), gold)


def cushion(size: float, colour: str) -> str:
    """A plump, buttoned cushion with pinched corners."""
    fill = svg.radial(0, 0, 0.7, lighten(colour, 0.3), colour, darken(colour, 0.4))
    outline = "M-.5 -.4 Q0 -.3 .5 -.4 Q.42 0 .5 .4 Q0 .3 -.5 .4 Q-.42 0 -.5 -.4Z"
    body = svg.path(outline, fill, (darken(colour, 0.55), 0.05)) + svg.circle(0, 0, 0.06, THREAD)
    return svg.place(body, scale=size)
