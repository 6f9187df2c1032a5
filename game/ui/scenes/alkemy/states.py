"""What a token shows of its miniature: action points, life, and what it is under."""

from collections.abc import Collection
from functools import lru_cache
from math import dist

import pygame
from pygame import FRect

from game.engine.records import Point, RuleId
from game.rules.alkemy.miniatures import Miniature
from game.ui.board.pen import Pen
from game.ui.kit import dice, svg, theme
from game.ui.kit.canvas import CENTRE
from game.ui.scenes.alkemy.dice import PAINTS
from game.ui.scenes.base import Badge

ALCHEMY = "#B9A2FF"
ACTIVATED = Badge("hourglass", "#C9D6EA", "Activated, on watch")
_STATES: dict[str, tuple[Badge, RuleId]] = {
    "down": (Badge("arrow-down", theme.TEXT, "Down"), "alkemy.violent-gust"),
    "stumbled": (Badge("run", theme.FIRE, "Fell short"), "alkemy.charge"),
    "winded": (Badge("chevrons", ALCHEMY, "In the wind"), "alkemy.winds-influence"),
    "thorns": (Badge("leaf", ALCHEMY, "Thorns"), "alkemy.litany-of-thorns"),
    "uchronia": (Badge("dice", ALCHEMY, "Re-roll"), "alkemy.uchronia"),
    "prayer": (Badge("armour", ALCHEMY, "Prayer"), "alkemy.prayer-to-stones"),
    "premonition": (Badge("eye", ALCHEMY, "Premonition"), "alkemy.premonition"),
}
_LIFE_PLACES = (-0.85, -0.8), (-1.05, 0.45), (0.0, -1.15), (1.05, 0.45)
_ELBOW_ROOM = 1.7
"""Both are in radii of the base."""


def states_of(miniature: Miniature) -> list[tuple[Badge, RuleId]]:
    return [state for field, state in _STATES.items() if getattr(miniature, field)]


def badges_of(miniature: Miniature) -> list[Badge]:
    used = miniature.activated and not miniature.active and miniature.ap > 0
    badges = [badge for badge, _ in states_of(miniature)]
    return [*badges, ACTIVATED] if used else badges


@lru_cache(maxsize=64)
def action_points(left: int, most: int, pitch: int) -> pygame.Surface:
    """A row of diamonds on a dark plate: solid for the points left, mere dots for those spent."""
    width = 10 * most + 4
    body = svg.rect((0, 0, width, 12), 6, svg.paint("#0B0D12E6"))
    for n in range(most):
        centre = (7 + 10 * n, 6)
        if n < left:
            body += svg.path([svg.around([4.8] * 4, centre=centre)], svg.paint("#FFD97A"))
        else:
            body += svg.circle(*centre, 1.5, svg.paint(theme.FAINT))
    return svg.draw(body, (round(width * pitch / 10), round(1.2 * pitch)), (0, 0, width, 12))


def sized(pen: Pen, inches: float, least: float, most: float) -> int:
    """The pixels for a mark that grows with the zoom, between so many layout units."""
    return min(max(pen.px(inches), pen.canvas.px(least)), pen.canvas.px(most))


def life_place(at: Point, radius: float, others: Collection[Point]) -> Point:
    """On the token's rim, where it will not be taken for a neighbour's."""

    def room(spot: Point) -> float:
        return min([dist(spot, it) for it in others] + [_ELBOW_ROOM * radius])

    return max(((at[0] + x * radius, at[1] + y * radius) for x, y in _LIFE_PLACES), key=room)


def draw_vitals(pen: Pen, miniature: Miniature, at: Point, places: Collection[Point]) -> None:
    """Action points below the token. Once it is hurt, its life in the colour of its dice."""
    canvas, radius = pen.canvas, miniature.radius
    pitch = sized(pen, 0.3, 7.5, 14)
    pen.sprite(action_points(miniature.ap, miniature.profile.ap, pitch), (at[0], at[1] + radius))
    if miniature.damage:
        side = round(sized(pen, 0.5, 14, 24) / canvas.scale)
        chip, paint = FRect(0, 0, side, side), PAINTS[miniature.colour]
        chip.center = pen.camera.to_layout(
            life_place(at, radius, [it for it in places if it != at])
        )
        pen.taken.append(chip)
        canvas.box(chip, paint, theme.INK, 4)
        style = theme.Style(round(side * 0.76), "bold")
        canvas.text(str(miniature.life), chip.center, style, dice.ink_on(paint), CENTRE)


def draw_aura(pen: Pen, caster: Miniature, inches: float) -> None:
    pen.ring(caster.centre, caster.radius + inches, ALCHEMY, 1.4, theme.faded(ALCHEMY, 0.12), 5)
