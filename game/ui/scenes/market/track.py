"""Both victory tracks: points banked, and points due at the end of this turn."""

from functools import lru_cache

import pygame
from pygame import FRect

from game.scenarios.market.facts import Tally
from game.scenarios.market.victory import TO_WIN
from game.ui.kit import svg, theme, tokens
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.theme import Colour, Team

_CAPTION = 166
"""The room for a side's mark, name and score."""


def draw_track(canvas: Canvas, area: FRect, name: str, team: Team, tally: Tally) -> None:
    canvas.picture(tokens.token(team, "flag", canvas.px(14)), (area.left + 30, area.centery))
    left, room = area.left + 54, _CAPTION - 58
    canvas.text(name, (left, area.centery - 9), theme.STRONG, room=room)
    goal = f" of {TO_WIN}" if tally.banked < TO_WIN else ""
    score = f"{tally.banked} + {tally.due} due" if tally.due else f"{tally.banked}{goal} points"
    ink = theme.GOLD if tally.due else theme.MUTED
    canvas.text(score, (left, area.centery + 10), theme.DETAIL, ink, room=room)
    pitch = (area.width - _CAPTION - 12) / TO_WIN
    for point in range(1, TO_WIN + 1):
        x = area.left + _CAPTION + pitch * (point - 1)
        box = FRect(round(x), round(area.centery - 14), round(pitch) - 2, 28)
        ink = _draw_box(canvas, box, point, team.colour, tally)
        canvas.text(str(point), box.center, theme.KEY, ink, CENTRE)


def _draw_box(canvas: Canvas, box: FRect, point: int, colour: Colour, tally: Tally) -> Colour:
    """Solid if banked, dashed if due; gives the colour for its number."""
    if point <= tally.banked:
        canvas.box(box, (theme.lighter(colour, 0.3), colour), theme.lighter(colour, 0.5), 5)
        return theme.INK
    if point <= tally.total:
        canvas.picture(_dashed(canvas.pixels(box).size, colour, canvas.scale), box.center)
        return theme.TEXT
    last = point == TO_WIN
    canvas.box(box, theme.FRAME, theme.GOLD if last else theme.LINE, 5)
    return theme.GOLD if last else theme.MUTED


@lru_cache(maxsize=8)
def _dashed(size: tuple[int, int], colour: Colour, scale: float) -> pygame.Surface:
    look = svg.paint(
        theme.darker(colour, 0.7), theme.lighter(colour, 0.2), 1.6 * scale, 3.5 * scale
    )
    outline = (scale, scale, size[0] - 2 * scale, size[1] - 2 * scale)
    return svg.draw(svg.rect(outline, 5 * scale, look), size)
