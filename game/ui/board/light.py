"""The night's light map: cool ambient light, and warm lamp pools that walls cut off."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

import pygame
from pygame import Vector2

from game.engine.records import Point
from game.engine.terrain import Terrain
from game.ui.kit import svg, theme

CELLS = 6
"""Light map pixels per inch."""

_Edge: TypeAlias = tuple[Vector2, Vector2]


def light_map(
    size: Point, ambient: str, lamps: Iterable[Terrain], walls: Sequence[Sequence[Point]]
) -> pygame.Surface:
    """Light at half strength, so that a lamp can brighten the ground as well as tint it."""
    light = pygame.Surface((int(size[0] * CELLS) + 2, int(size[1] * CELLS) + 2), 0, 32)
    light.fill(theme.mix(_colour(ambient), "#000000", 0.5))
    bounds, edges = [_bounds(it) for it in walls], [_edges(it) for it in walls]
    for lamp in lamps:
        radius = min(_number(lamp, "radius", 6), 40) * 1.5
        near = pygame.FRect(lamp.at, (0, 0)).inflate(2 * radius + 1, 2 * radius + 1)
        pool = _pool(lamp, radius, [it for n in near.collidelistall(bounds) for it in edges[n]])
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


def _pool(lamp: Terrain, radius: float, edges: Iterable[_Edge]) -> pygame.Surface:
    glow = svg.glow(
        2 * max(1, round(radius * CELLS)), _colour(lamp.properties.get("colour", "#FFCB8C"))
    )
    glow.set_alpha(round(255 * min(_number(lamp, "strength", 1) * 0.5, 1)))
    pool = pygame.Surface(glow.size, 0, 32)
    pool.blit(glow, (0, 0))
    flame, middle = Vector2(lamp.at) * CELLS, Vector2(pool.size) / 2
    for start, end in edges:
        a, b = start - flame, end - flame
        # Only edges that face away cast shadow, so that a wall's own top stays lit.
        if a.cross(b) > 0:
            far = max(1.5 * pool.width, a.length(), b.length())
            past_a, past_b = a.normalize() * far, b.normalize() * far
            shadow = a, b, past_b, (past_a + past_b).normalize() * far, past_a
            pygame.draw.polygon(pool, 0, [middle + it for it in shadow])
    return pool


def _edges(wall: Sequence[Point]) -> list[_Edge]:
    """In pixels of the light map, and clockwise."""
    corners = [Vector2(point) * CELLS for point in (*wall, wall[0])]
    clockwise = sum(a.cross(b) for a, b in pairwise(corners)) > 0
    return list(pairwise(corners if clockwise else reversed(corners)))


def _bounds(points: Sequence[Point]) -> pygame.FRect:
    xs, ys = zip(*points, strict=True)
    return pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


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
