"""Vector shapes as SVG fragments, which add up as strings. `Canvas.draw` paints them."""

import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from assets.generators.paint import Point

Stop = str | tuple[str, float]
"""A gradient's colour, or its colour and opacity. Stops are evenly spaced."""


@dataclass(frozen=True)
class Gradient:
    name: str
    definition: str


Fill = str | Gradient | None
Stroke = tuple[str, float] | None
"""An outline's colour and width."""


def _gradient(tag: str, geometry: str, stops: tuple[Stop, ...]) -> Gradient:
    body = ""
    for index, stop in enumerate(stops):
        colour, opacity = (stop, 1.0) if isinstance(stop, str) else stop
        offset = index / (len(stops) - 1)
        body += f'<stop offset="{offset:.4f}" stop-color="{colour}" stop-opacity="{opacity}"/>'
    name = f"g{zlib.crc32((geometry + body).encode()):x}"
    head = f'<{tag} id="{name}" gradientUnits="userSpaceOnUse" {geometry}>'
    return Gradient(name, f"{head}{body}</{tag}>")


def linear(start: Point, end: Point, *stops: Stop) -> Gradient:
    geometry = f'x1="{start[0]:.4f}" y1="{start[1]:.4f}" x2="{end[0]:.4f}" y2="{end[1]:.4f}"'
    return _gradient("linearGradient", geometry, stops)


def radial(x: float, y: float, radius: float, *stops: Stop) -> Gradient:
    geometry = f'cx="{x:.4f}" cy="{y:.4f}" fx="{x:.4f}" fy="{y:.4f}" r="{radius:.4f}"'
    return _gradient("radialGradient", geometry, stops)


def _element(opening: str, fill: Fill, stroke: Stroke, opacity: float) -> str:
    prelude = ""
    if isinstance(fill, Gradient):
        prelude, fill = fill.definition, f"url(#{fill.name})"
    style = f'fill="{fill or "none"}" opacity="{opacity:.3f}"'
    if stroke:
        style += f' stroke="{stroke[0]}" stroke-width="{stroke[1]:.4f}"'
        style += ' stroke-linejoin="round" stroke-linecap="round"'
    return f"{prelude}<{opening} {style}/>"


def path(data: str, fill: Fill = None, stroke: Stroke = None, opacity: float = 1) -> str:
    return _element(f'path d="{data}"', fill, stroke, opacity)


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: Fill = None,
    stroke: Stroke = None,
    opacity: float = 1,
    corner: float = 0,
) -> str:
    """A rectangle centred on (x, y)."""
    place = f'x="{x - width / 2:.4f}" y="{y - height / 2:.4f}"'
    size = f'width="{width:.4f}" height="{height:.4f}" rx="{corner:.4f}"'
    return _element(f"rect {place} {size}", fill, stroke, opacity)


def ellipse(
    x: float,
    y: float,
    across: float,
    down: float,
    fill: Fill = None,
    stroke: Stroke = None,
    opacity: float = 1,
) -> str:
    """`across` and `down` are its radii."""
    opening = f'ellipse cx="{x:.4f}" cy="{y:.4f}" rx="{across:.4f}" ry="{down:.4f}"'
    return _element(opening, fill, stroke, opacity)


def circle(
    x: float, y: float, radius: float, fill: Fill = None, stroke: Stroke = None, opacity: float = 1
) -> str:
    return ellipse(x, y, radius, radius, fill, stroke, opacity)


def _through(points: Iterable[Point]) -> str:
    return "M" + " L".join(f"{x:.4f} {y:.4f}" for x, y in points)


def polygon(
    points: Iterable[Point], fill: Fill = None, stroke: Stroke = None, opacity: float = 1
) -> str:
    return path(_through(points) + "Z", fill, stroke, opacity)


def line(points: Iterable[Point], colour: str, width: float, opacity: float = 1) -> str:
    return path(_through(points), None, (colour, width), opacity)


def glow(x: float, y: float, radius: float, colour: str, opacity: float = 1) -> str:
    stops = [(colour, opacity * share) for share in (1, 0.5, 0.2, 0.06, 0)]
    return circle(x, y, radius, radial(x, y, radius, *stops))


def place(body: str, x: float = 0, y: float = 0, angle: float = 0, scale: float = 1) -> str:
    """Shapes scaled, turned `angle` degrees clockwise, then moved to (x, y)."""
    transform = f"translate({x:.4f} {y:.4f}) rotate({angle:.3f}) scale({scale:.5f})"
    return f'<g transform="{transform}">{body}</g>'


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def ring(count: int, radius: float, start: float = 0) -> list[Point]:
    """The corners of a regular polygon, the first at `start` degrees."""
    return [polar(radius, start + index * 360 / count) for index in range(count)]


def star(count: int, outer: float, inner: float) -> list[Point]:
    """The outline of a star with one point straight up."""
    return [polar((outer, inner)[step % 2], step * 180 / count - 90) for step in range(2 * count)]
