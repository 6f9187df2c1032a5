"""Tokens, team marks and badges. A token is exactly as wide as its base."""

from functools import lru_cache

import pygame

from game.engine.records import Point
from game.ui.kit import svg, theme
from game.ui.kit.theme import Colour, Shape, Team, darker, lighter

# Outlines within a unit circle, as (radii, first angle).
_OUTLINES: dict[Shape, tuple[list[float], float]] = {
    "circle": ([0.72] * 48, 0),
    "notched": ([0.70] * 48, 0),
    "diamond": ([0.95] * 4, -90),
    "hexagon": ([0.82] * 6, -90),
    "cog": ([0.9, 0.62] * 8, -90),
    "square": ([0.93] * 4, -45),
}
_MARGIN = 1.5
"""The picture's half width in radii, which leaves room for the shadow."""
_MODEL = 48
"""A token of less than this radius is shrunk from one of it, which is quicker than drawing it."""
_LARGE_MODEL = 80
"""Between the two radii, the disc is shrunk from one of this, and only the emblem is drawn."""
_SMALL = 10
"""Below this radius in pixels, a thin ring and a light emblem would be lost on a busy floor."""


@lru_cache(maxsize=256)
def token(team: Team, art: str, radius: int, fallen: bool = False) -> pygame.Surface:
    """A piece `radius` pixels round. A fallen one tilts and greys its emblem."""
    if radius >= _MODEL:
        return _drawn(team, art, radius, fallen, False)
    bold = radius < _SMALL
    large = _MODEL // 2 if bold else _MODEL
    return _shrunk(_drawn(team, art, large, fallen, bold), large, radius)


def _shrunk(model: pygame.Surface, large: int, radius: int) -> pygame.Surface:
    """From one radius to another."""
    side = 2 * round(radius * _MARGIN)
    # The side is rounded to whole pixels, and the margin gives or takes the difference.
    half = round(side / 2 * large / radius)
    framed = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    framed.blit(model, model.get_rect(center=(half, half)))
    return pygame.transform.smoothscale(framed, (side, side))


@lru_cache(maxsize=96)
def _drawn(team: Team, art: str, radius: int, fallen: bool, bold: bool) -> pygame.Surface:
    picture = _disc(team, radius, fallen, bold).copy()
    ink = theme.INK if bold else "#B4AEA4" if fallen else theme.TEXT
    emblem = svg.emblem(art, 2 * round(radius * 0.55), ink)
    if fallen:
        emblem = pygame.transform.rotozoom(emblem, -65, 1)
    picture.blit(emblem, emblem.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=32)
def _disc(team: Team, radius: int, fallen: bool, bold: bool) -> pygame.Surface:
    if _MODEL < radius < _LARGE_MODEL:
        return _shrunk(_disc(team, _LARGE_MODEL, fallen, bold), _LARGE_MODEL, radius)
    colour = theme.mix(team.colour, "#55504C", 0.35) if fallen else team.colour
    body = _bold_face(team, colour) if bold else _face(team, colour)
    side = 2 * round(radius * _MARGIN)
    half = side / 2 / radius
    return svg.draw(
        _enlarged(body), (side, side), (-half * 100, -half * 100, half * 200, half * 200)
    )


def _face(team: Team, colour: Colour) -> str:
    """A ring of the team's colour round its shape in the dark."""
    return (
        svg.radial("s", (0.12, 0.2), 1.28, "#140814B0", "#140814B0", "#140814A0", "#14081400")
        + svg.circle(0.12, 0.2, 1.28, svg.paint("url(#s)"))
        + svg.circle(0, 0, 1, svg.paint(theme.INK))
        + svg.linear(
            "r", (-0.6, -0.8), (0.6, 0.8), lighter(colour, 0.5), colour, darker(colour, 0.3)
        )
        + svg.circle(0, 0, 0.93, svg.paint("url(#r)"))
        + _notches(team, 0.82, 0.11)
        + svg.linear("f", (0, -0.7), (0, 0.7), darker(colour, 0.84), darker(colour, 0.66))
        + svg.path([svg.around(*_OUTLINES[team.shape])], svg.paint("url(#f)"))
    )


def _bold_face(team: Team, colour: Colour) -> str:
    """The team's shape in full colour, out to the base's edge, in a pool of shadow."""
    shades = ("#0B0810F0",) * 5 + ("#0B081090", "#0B081000")
    return (
        svg.radial("s", (0, 0), _MARGIN, *shades)
        + svg.circle(0, 0, _MARGIN, svg.paint("url(#s)"))
        + svg.circle(0, 0, 1, svg.paint(darker(colour, 0.6)))
        + svg.path([_filling(team)], svg.paint(lighter(colour, 0.12)))
        + _notches(team, 0.8, 0.2)
    )


def _filling(team: Team) -> list[Point]:
    """The team's shape, as large as fits a unit circle."""
    radii, start = _OUTLINES[team.shape]
    return svg.around([radius / max(radii) for radius in radii], start)


@lru_cache(maxsize=64)
def mark(team: Team, pixels: int) -> pygame.Surface:
    """The team's shape in its colour, for the log and the scoreboards."""
    body = svg.path([_filling(team)], svg.paint(team.colour)) + _notches(team, 0.72, 0.2)
    return svg.draw(_enlarged(body), (pixels, pixels), (-102, -102, 204, 204))


@lru_cache(maxsize=128)
def badge(icon: str, colour: Colour, pixels: int) -> pygame.Surface:
    """A small disc with a dark icon, which sits at a token's upper right."""
    pixels += pixels % 2
    body = svg.circle(0, 0, 92, svg.paint(colour, theme.INK, 16))
    picture = svg.draw(body, (pixels, pixels), (-100, -100, 200, 200))
    emblem = svg.emblem(icon, 2 * round(pixels * 0.33), theme.INK)
    picture.blit(emblem, emblem.get_rect(center=(pixels // 2, pixels // 2)))
    return picture


def _notches(team: Team, distance: float, size: float) -> str:
    if team.shape != "notched":
        return ""
    spots = svg.around([distance] * 6, -60)
    return "".join(svg.circle(x, y, size, svg.paint("#FFF4E4")) for x, y in spots)


def _enlarged(unit_body: str) -> str:
    return f'<g transform="scale(100)">{unit_body}</g>'
