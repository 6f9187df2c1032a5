"""Smooth shapes, by way of the SVG that pygame can draw: paths and gradients."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
import shapely

from game.board.lines import length
from game.engine.records import Point
from game.resources import ASSETS
from game.ui.kit.theme import Colour

Box = tuple[float, float, float, float]
_GLOW = 128
"""A glow of any other width is scaled from this, which is quicker and looks the same."""
_DASHES = re.compile(r'stroke-dasharray="(\S+) (\S+)"')


def draw(body: str, size: tuple[int, int], box: Box | None = None) -> pygame.Surface:
    """Rasterise SVG elements whose coordinates span `box`, or are pixels."""
    width, height = max(1, size[0]), max(1, size[1])
    x, y, w, h = box or (0, 0, width, height)
    text = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="scale({width / w} {height / h}) translate({-x} {-y})">{body}</g></svg>'
    )
    return for_blitting(pygame.image.load(io.BytesIO(text.encode()), "shape.svg"))


def for_blitting(picture: pygame.Surface) -> pygame.Surface:
    """The picture in the pixel format that blends fastest. This needs no display."""
    return picture.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


@lru_cache(maxsize=256)
def paint(fill: Colour = "", stroke: Colour = "", width: float = 1, dash: float = 0) -> str:
    """The attributes that fill and outline an element. `fill` may be a gradient's "url(#id)"."""
    text = _colour("fill", fill or "none") + ' fill-rule="evenodd"'
    if stroke:
        text += f' {_colour("stroke", stroke)} stroke-width="{width:.2f}" stroke-linejoin="round"'
        text += f' stroke-dasharray="{dash:.1f} {dash * 0.8:.1f}"' if dash else ""
        text += "" if dash else ' stroke-linecap="round"'
    return text


def _colour(attribute: str, colour: Colour, opacity: str = "") -> str:
    if len(colour) != 9 or not colour.startswith("#"):
        return f'{attribute}="{colour}"'
    opacity = opacity or f"{attribute}-opacity"
    return f'{attribute}="{colour[:7]}" {opacity}="{int(colour[7:], 16) / 255:.3f}"'


def circle(x: float, y: float, radius: float, look: str) -> str:
    if _DASHES.search(look):
        return path([around([radius] * 64, centre=(x, y))], look)
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" {look}/>'


def rect(box: Box, radius: float, look: str) -> str:
    x, y, w, h = box
    if _DASHES.search(look):
        core = shapely.box(x + radius, y + radius, x + w - radius, y + h - radius)
        return path(
            [[(x, y) for x, y in shapely.get_coordinates(core.buffer(radius, 4)).tolist()]], look
        )
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{min(radius, h / 2)}" {look}/>'


def path(lines: Iterable[Sequence[Point]], look: str, *, closed: bool = True) -> str:
    return layers(lines, (look,), closed=closed)


def layers(lines: Iterable[Sequence[Point]], looks: Sequence[str], *, closed: bool) -> str:
    """The same lines in each look. With dashes, a line inside another makes no hole in a fill."""
    lines, end, body = list(lines), "Z" if closed else "", ""
    data = ["M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in line) + end for line in lines]
    for look in looks:
        if _DASHES.search(look):
            for line, drawn in zip(lines, data, strict=True):
                body += f'<path d="{drawn}" {_fitted(look, [*line, *line[:closed]])}/>'
        else:
            body += f'<path d="{" ".join(data)}" {look}/>'
    return body


def _fitted(look: str, line: Sequence[Point]) -> str:
    """Its dashes, stretched a little so that the line ends in a gap. Pygame draws a dash that is
    cut short from memory that was never set, at times as a streak across the picture."""
    whole = max(length(line), 1)

    def stretched(pattern: re.Match[str]) -> str:
        dash, gap = map(float, pattern.groups())
        count = max(round(whole / (dash + gap)), 1)
        factor = whole / (count * (dash + gap) - gap / 4)
        return f'stroke-dasharray="{dash * factor:.4f} {gap * factor:.4f}"'

    return _DASHES.sub(stretched, look)


def linear(name: str, start: Point, end: Point, *colours: Colour) -> str:
    place = f'x1="{start[0]}" y1="{start[1]}" x2="{end[0]}" y2="{end[1]}"'
    return _gradient("linearGradient", name, place, colours)


def radial(name: str, centre: Point, radius: float, *colours: Colour) -> str:
    x, y = centre
    place = f'cx="{x}" cy="{y}" fx="{x}" fy="{y}" r="{radius}"'
    return _gradient("radialGradient", name, place, colours)


def _gradient(tag: str, name: str, place: str, colours: Sequence[Colour]) -> str:
    stops = "".join(
        f'<stop offset="{i / (len(colours) - 1):.3f}" {_colour("stop-color", it, "stop-opacity")}/>'
        for i, it in enumerate(colours)
    )
    return f'<defs><{tag} id="{name}" gradientUnits="userSpaceOnUse" {place}>{stops}</{tag}></defs>'


def around(radii: Sequence[float], start: float = -90, centre: Point = (0, 0)) -> list[Point]:
    """Evenly turned points at these distances from a centre: a polygon, a star or a cog."""
    angles = (math.radians(start + 360 * i / len(radii)) for i in range(len(radii)))
    return [
        (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))
        for radius, angle in zip(radii, angles, strict=True)
    ]


@lru_cache(maxsize=512)
def emblem(key: str, pixels: int, colour: Colour) -> pygame.Surface:
    """One of `assets/art/emblems/`, tinted. An unknown key gives the flag."""
    size = (max(1, pixels),) * 2
    picture = for_blitting(pygame.image.load_sized_svg(io.BytesIO(_emblem_file(key)), size))
    picture.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=128)
def _emblem_file(key: str) -> bytes:
    folder = ASSETS / "art" / "emblems"
    file = folder / f"{key if key.replace('-', '').isalnum() else 'flag'}.svg"
    return (file if file.is_file() else folder / "flag.svg").read_bytes()


@lru_cache(maxsize=64)
def glow(pixels: int, colour: Colour) -> pygame.Surface:
    """A soft round light, `pixels` across."""
    if pixels != _GLOW:
        return pygame.transform.smoothscale(glow(_GLOW, colour), (pixels, pixels))
    base = colour[:7]
    stops = (f"{base}{alpha}" for alpha in ("FF", "A0", "48", "14", "00"))
    body = radial("g", (0, 0), 1, *stops) + circle(0, 0, 1, paint("url(#g)"))
    return draw(body, (pixels, pixels), (-1, -1, 2, 2))
