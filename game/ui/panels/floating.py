"""What floats over the board's edges: the corner buttons, the legend and a message."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.engine.records import Point, RuleId
from game.rules.cards import card
from game.ui.kit import text, theme, tokens, widgets
from game.ui.kit.canvas import Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.panels.layout import MARGIN
from game.ui.scenes.base import Badge

_LEGEND_SHARE = 0.68
"""The most of the board's width that a row of the legend takes."""


def draw_corner_buttons(canvas: Canvas, within: FRect, commands: Sequence[Command]) -> None:
    for i, command in enumerate(commands):
        area = FRect(within.right - 52, within.top + MARGIN + 42 * i, 36, 36)
        widgets.icon_button(canvas, area, command)


def draw_legend(canvas: Canvas, within: FRect, badges: Sequence[Badge]) -> None:
    """In the bottom left corner, in as many rows as it takes."""
    rows: list[list[tuple[Badge, float]]] = []
    for badge in badges:
        width = text.width(badge.label, theme.DETAIL) + 40
        if not rows or sum(it for _, it in rows[-1]) + width > within.width * _LEGEND_SHARE:
            rows.append([])
        rows[-1].append((badge, width))
    for number, row in enumerate(rows):
        x, y = MARGIN + 20.0, within.bottom - 32 - 35 * number
        strip = FRect(MARGIN, y - 16, round(sum(it for _, it in row)) + 10, 32)
        canvas.box(strip, "#141820EB", theme.LINE, 16)
        for badge, width in row:
            canvas.picture(tokens.badge(badge.icon, badge.colour, canvas.px(20)), (x, y))
            canvas.text(badge.label, (x + 15, y), theme.DETAIL)
            x += width


def draw_message(
    canvas: Canvas,
    within: FRect,
    message: tuple[str, RuleId],
    pieces: Sequence[Point],
    explain: Callable[[RuleId], None],
) -> None:
    """A notice; or, if it cites a rule, a refusal with a button that opens the rule's card.
    It stands at the top, or above the legend if fewer pieces lie there."""
    words, rule = message
    cited = card(rule) if rule else None
    why = [Command(cited.title, partial(explain, rule), "E", hint="Read the rule")] if cited else []
    room = min(620, text.width(words, theme.READING) + 4)
    height = height_of(words, theme.READING, room)
    area = FRect(0, 0, round(room + widgets.row_width(why) + 76), round(max(60, height + 24)))
    area.midtop = (within.centerx - 20, within.top + MARGIN)
    places = area, area.move_to(bottom=within.bottom - 56)
    area = min(places, key=lambda it: sum(map(it.inflate(24, 24).collidepoint, pieces)))
    colour = theme.BAD if cited else theme.GOLD
    canvas.panel(area, colour, floating=True)
    canvas.icon("cross" if cited else "sparkle", (area.left + 26, area.centery), 15, colour)
    canvas.paragraph(words, (area.left + 46, area.centery - height / 2 + 11), room, theme.READING)
    widgets.button_row(canvas, why, (area.right - 8, area.centery))
