"""The night's light map: cool ambient light, and warm lamp pools that walls cut off."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
from pygame import Vector2

from game.engine.records import Point
from game.engine.terrain import Terrain
from game.ui.kit import svg, theme

CELLS = 6
"""Light map pixels per inch."""


def light_map(
    size: Point, ambient: str, lamps: Iterable[Terrain], walls: Sequence[Sequence[Point]]
) -> pygame.Surface:
    """Light at half strength, so that a lamp can brighten the ground as well as tint it."""
    light = pygame.Surface((int(size[0] * CELLS) + 2, int(size[1] * CELLS) + 2), 0, 32)
    light.fill(theme.mix(_colour(ambient), "#000000", 0.5))
    bounds = [_bounds(it) for it in walls]
    for lamp in lamps:
        radius = min(_number(lamp, "radius", 6), 40) * 1.5
        near = pygame.FRect(lamp.at, (0, 0)).inflate(2 * radius + 1, 2 * radius + 1)
        pool = _pool(lamp, radius, [walls[it] for it in near.collidelistall(bounds)])
        light.blit(pool, pool.get_rect(center=Vector2(lamp.at) * CELLS), None, pygame.BLEND_RGB_ADD)
    light.fill((176, 166, 156), special_flags=pygame.BLEND_RGB_MIN)
    return pygame.transform.box_blur(light, 1)


def lit(picture: pygame.Surface, light: pygame.Surface, corner: Point, inches: int) -> None:
    """Light a square picture of the board whose top left is at `corner`."""
    cells = pygame.Surface((inches * CELLS + 1,) * 2, 0, 32)
    cells.blit(light, Vector2(corner) * -CELLS)
    picture.blit(
        pygame.transform.smoothscale(cells, picture.size), (0, 0), None, pygame.BLEND_RGB_MULT
    )
    picture.blit(picture.copy(), (0, 0), None, pygame.BLEND_RGB_ADD)


def _pool(lamp: Terrain, radius: float, walls: Sequence[Sequence[Point]]) -> pygame.Surface:
    glow = svg.glow(
        2 * max(1, round(radius * CELLS)), _colour(lamp.properties.get("colour", "#FFCB8C"))
    )
    glow.set_alpha(round(255 * min(_number(lamp, "strength", 1) * 0.5, 1)))
    pool = pygame.Surface(glow.size, 0, 32)
    pool.blit(glow, (0, 0))
    middle = Vector2(pool.size) / 2
    for wall in walls:
        corners = [(Vector2(point) - lamp.at) * CELLS for point in wall]
        far, winding = 2 * max(pool.width, *(it.length() for it in corners)), _winding(corners)
        for a, b in pairwise([*corners, corners[0]]):
            # Only edges that face away cast shadow, so that a wall's own top stays lit.
            if a.cross(b) * winding > 0:
                beyond = [it.normalize() * far for it in (b, a.normalize() + b.normalize(), a)]
                pygame.draw.polygon(pool, "#000000", [middle + it for it in (a, b, *beyond)])
    return pool


def _bounds(points: Sequence[Point]) -> pygame.FRect:
    xs, ys = zip(*points, strict=True)
    return pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _winding(corners: Sequence[Vector2]) -> float:
    return sum(a.cross(b) for a, b in pairwise([*corners, corners[0]]))


def _number(lamp: Terrain, name: str, default: float) -> float:
    value = lamp.properties.get(name, default)
    return max(0, value) if isinstance(value, int | float) else default


def _colour(value: object) -> str:
    """A map's colour property, whose alpha, if it has one, comes first."""
    digits = str(value)[-6:]
    return (
        f"#{digits}"
        if len(digits) == 6 and not digits.strip("0123456789abcdefABCDEF")
        else theme.WHITE
    )
