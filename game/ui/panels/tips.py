"""The card that itemises the odds beside whatever is pointed at."""

from collections.abc import Iterator, Sequence
from math import inf

import pygame
from msgspec import Struct
from pygame import FRect, Vector2

from game.engine.dice import Target
from game.engine.records import Point, RuleId
from game.engine.wording import signed
from game.ui.kit import text, theme
from game.ui.kit.canvas import RIGHT, Canvas, height_of
from game.ui.kit.theme import Colour

_FOOT = 18
_SIDES = ((0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_GAPS = (52, 130, 220, 320, 440)
"""How far from what it is about a tip may stand. Each step costs half a hidden piece."""


class TipRow(Struct, frozen=True):
    label: str
    value: str = ""
    heading: bool = False
    colour: Colour = theme.MUTED
    rule: RuleId = ""
    gold: bool = False


class Tip(Struct, frozen=True):
    title: str
    subtitle: str = ""
    figure: str = ""
    rows: Sequence[TipRow] = ()
    note: str = ""
    """A warning, or why it is forbidden."""
    rule: RuleId = ""

    @property
    def rules(self) -> list[RuleId]:
        return [it for it in (self.rule, *(row.rule for row in self.rows)) if it]

    @property
    def explained(self) -> bool:
        """Whether it itemises odds, and has rule cards for them."""
        return bool(self.rows and self.rules)


def itemised(target: Target, unit: str = "", *, theirs: bool = False) -> Iterator[TipRow]:
    """A target number's base and modifiers. `theirs` is for a roll that the enemy makes."""
    if target.reason:
        base = f"{target.base}{unit}" if target.under else f"{target.base}+"
        yield TipRow(target.reason, base)
    for it in target.modifiers:
        colour = theme.GOOD if (it.value > 0) != theirs else theme.BAD
        yield TipRow(it.reason, signed(it.value, unit), colour=colour, rule=it.rule)


def size_of(tip: Tip) -> tuple[int, int]:
    widest = max((text.width(row.label + row.value, theme.DETAIL) for row in tip.rows), default=0)
    title = max(text.width(tip.title, theme.BUTTON), text.width(tip.subtitle, theme.DETAIL))
    title += text.width(tip.figure, theme.FIGURE)
    width = round(min(400, max(264, widest + 66, title + 48)))
    rows = sum(24 if row.heading else 19 for row in tip.rows) + (12 if tip.rows else 0)
    foot = _note_height(tip, width) + _FOOT * tip.explained
    return width, round(_head_height(tip) + rows + foot + 4)


def _head_height(tip: Tip) -> float:
    return 58 if tip.subtitle or tip.figure else 38


def _note_height(tip: Tip, width: float) -> float:
    return height_of(tip.note, theme.DETAIL, width - 30) + 8 if tip.note else 0


def draw_tip(
    canvas: Canvas,
    tip: Tip,
    anchor: Point,
    within: FRect,
    avoid: Sequence[Point] = (),
    labels: Sequence[FRect] = (),
) -> None:
    """Draw the tip beside the anchor, where it hides fewest points to avoid, labels and buttons."""
    size = size_of(tip)
    width, foot = size[0], _FOOT * tip.explained
    note = _note_height(tip, width)
    area = _beside(anchor, size, within, avoid, [*labels, *(it.area for it in canvas.spots)])
    _draw_leader(canvas, area, anchor)
    canvas.panel(area, theme.OLD_GOLD, floating=True)
    left, right = area.left + 15, area.right - 15
    room = (
        width
        - 38
        - canvas.text(tip.figure, (right, area.top + 31), theme.FIGURE, theme.GOLD, RIGHT)
    )
    canvas.text(tip.title, (left, area.top + 22), theme.BUTTON, room=room)
    canvas.text(tip.subtitle, (left, area.top + 43), theme.DETAIL, theme.MUTED, room=room)
    y = area.top + _head_height(tip)
    if tip.rows:
        canvas.fill(FRect(left, y + 2, right - left, 1), theme.LINE)
    for row in tip.rows:
        y += 24 if row.heading else 19
        style, ink = (theme.TAG, theme.TEXT) if row.heading else (theme.DETAIL, theme.MUTED)
        ink = theme.GOLD if row.gold else ink
        used = canvas.text(
            row.value, (right, y - 3), style, ink if row.heading else row.colour, RIGHT
        )
        canvas.text(
            row.label,
            (left + (0 if row.heading else 12), y - 3),
            style,
            ink,
            room=width - 48 - used,
        )
    if tip.note:
        canvas.paragraph(
            tip.note, (left, area.bottom - foot - note + 4), width - 30, theme.DETAIL, theme.BAD
        )
    if foot:
        words = "Right click, or E, for the rules"
        canvas.text(words, (right, area.bottom - 15), theme.Style(11), theme.MUTED, RIGHT)


def _draw_leader(canvas: Canvas, area: FRect, anchor: Point) -> None:
    """A thread from a tip that stands far off to what it is about."""
    end = Vector2(anchor)
    start = Vector2(FRect(anchor, (0, 0)).clamp(area.inflate(-24, -24)).center)
    if start.distance_to(end) > _GAPS[1]:
        ends = start * canvas.scale, end.move_towards(start, 26) * canvas.scale
        pygame.draw.aaline(canvas.surface, theme.OLD_GOLD, *ends, canvas.px(1.5))


def _beside(
    anchor: Point, size: Point, within: FRect, avoid: Sequence[Point], labels: Sequence[FRect]
) -> FRect:
    best, least, within = FRect(), inf, within.inflate(-20, -20)
    dots = [FRect(it, (0.01, 0.01)) for it in avoid]
    for cost, gap in enumerate(_GAPS):
        for across, down in _SIDES if cost < least else ():
            area = FRect((0, 0), size)
            area.centerx = round(anchor[0] + across * (size[0] / 2 + gap))
            area.centery = round(anchor[1] + down * (size[1] / 2 + gap))
            area.clamp_ip(within)
            wide = area.inflate(48, 48)
            hidden = len(wide.collidelistall(dots)) + len(area.collidelistall(labels))
            if (total := cost + 2 * hidden + 100 * wide.collidepoint(anchor)) < least:
                best, least = area, total
    return best
