"""Pictures of the five combat cards, and of two being turned over together."""

import math
from collections.abc import Sequence

import pygame
from msgspec import Struct
from pygame import FRect

from game.engine.records import Point
from game.rules.alkemy.blows import ATTACKS, BEATS, CombatCard
from game.ui.board.effects import Effect
from game.ui.board.pen import Pen
from game.ui.kit import theme, tokens
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.theme import Team

SIZE = (112, 128)
_FACES: dict[CombatCard, tuple[str, str, str]] = {
    "quick": ("dagger", "#5BC0F8", "Early but light"),
    "normal": ("sword", "#E6BC6A", "An even blow"),
    "brutal": ("greatsword", "#F0785A", "Late but heavy"),
    "parry": ("shield", "#7FDCB0", "Blocks attacks"),
    "inactive": ("hourglass", "#A6AFBD", "Does nothing"),
}
_EDGES: dict[CombatCard, str] = {
    **{card: f"Beats {beaten.title()}" for card, beaten in BEATS.items()},
    "parry": "May counter",
    "inactive": "Costs no AP",
}
_TURNING = 0.16
"""The share of a showdown for which the cards are turning."""


def draw_face(
    canvas: Canvas, area: FRect, card: CombatCard, *, lit: bool = False, held_off: bool = False
) -> None:
    """One who is `held_off` by Reach has no counter."""
    icon, colour, gist = _FACES[card]
    fill = (theme.darker(colour, 0.5 if lit else 0.66), theme.darker(colour, 0.88))
    canvas.box(area, fill, theme.WHITE if lit else theme.darker(colour, 0.2), 8)
    canvas.box(area.inflate(-8, -8), "", theme.faded(colour, 0.25), 5)
    x = area.centerx
    canvas.icon(icon, (x, area.top + 36), 40, theme.lighter(colour, 0.45))
    canvas.text(card.title(), (x, area.top + 73), theme.Style(17, "display"), theme.TEXT, CENTRE)
    canvas.text(gist, (x, area.top + 94), theme.Style(11.5), theme.MUTED, CENTRE)
    edge = "No counter" if held_off and card == "parry" else _EDGES[card]
    canvas.text(edge, (x, area.top + 111), theme.KEY, theme.lighter(colour, 0.3), CENTRE)


def draw_back(canvas: Canvas, area: FRect, team: Team) -> None:
    canvas.box(area, ("#3A2A4A", "#1B1426"), theme.OLD_GOLD, 8)
    canvas.box(area.inflate(-12, -12), "", theme.OLD_GOLD, 5)
    canvas.picture(tokens.token(team, "question", canvas.px(26)), area.center)


def verdict(one: CombatCard, other: CombatCard) -> str:
    """What follows from two cards meeting."""
    for card, against in ((one, other), (other, one)):
        if BEATS.get(card) == against:
            return f"{card.title()} beats {against.title()}: a bonus die"
        if card in ATTACKS and against == "parry":
            return "Parry meets the blow with a bonus die"
        if card in ATTACKS and against == "inactive":
            return "The blow is unopposed"
    return "Evenly matched: no bonus die" if one in ATTACKS else "Neither strikes"


class Hand(Struct, frozen=True):
    """One fighter's part in a showdown."""

    name: str
    team: Team
    at: Point
    card: CombatCard


class Showdown(Effect):
    """Both cards turn over, on a panel that keeps clear of the fighters."""

    hands: Sequence[Hand]

    def draw(self, pen: Pen, t: float) -> None:
        canvas, area = pen.canvas, self._place(pen)
        canvas.box(area, (theme.RAISED, theme.PANEL), theme.OLD_GOLD)
        turned = min(1, t / _TURNING)
        for hand, side in zip(self.hands, (-1, 1), strict=True):
            slot = FRect((0, 0), SIZE)
            slot.midtop = (area.centerx + 76 * side, area.top + 34)
            ink = theme.lighter(hand.team.colour, 0.3)
            canvas.text(hand.name, (slot.centerx, area.top + 19), theme.TAG, ink, CENTRE, 140)
            _draw_turning(canvas, slot, hand, turned)
        one, other = (hand.card for hand in self.hands)
        if turned == 1:
            sign = ">" if BEATS.get(one) == other else "<" if BEATS.get(other) == one else "·"
            canvas.text(sign, (area.centerx, area.top + 98), theme.FIGURE, theme.GOLD, CENTRE)
            at = (area.centerx, area.bottom - 19)
            canvas.text(verdict(one, other), at, theme.STRONG, theme.GOLD, CENTRE)

    def _place(self, pen: Pen) -> FRect:
        xs, ys = zip(*(pen.camera.to_layout(hand.at) for hand in self.hands), strict=True)
        area, clear = FRect(0, 0, 304, 200), pen.free
        margin = pen.px(1) / pen.canvas.scale + 26
        area.midbottom = (round(sum(xs) / 2), round(min(ys) - margin))
        if area.top < clear.top:
            area.top = round(max(ys) + margin)
        return area.clamp(clear)


def _draw_turning(canvas: Canvas, slot: FRect, hand: Hand, turned: float) -> None:
    if turned == 1:
        draw_face(canvas, slot, hand.card)
        return
    pixels = canvas.pixels(slot)
    card = Canvas(pygame.Surface(pixels.size, pygame.SRCALPHA))
    card.scale = canvas.scale
    if turned < 0.5:
        draw_back(card, FRect((0, 0), SIZE), hand.team)
    else:
        draw_face(card, FRect((0, 0), SIZE), hand.card)
    width = max(1, round(pixels.w * abs(math.cos(math.pi * turned))))
    canvas.picture(pygame.transform.smoothscale(card.surface, (width, pixels.h)), slot.center)
