"""The top bar, which says where the game stands, and the prompt bar, which says what to do."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from msgspec import Struct
from pygame import FRect

from game.engine.scenario import Objective
from game.ui.kit import svg, text, theme, widgets
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.commands import Command
from game.ui.kit.text import Rich
from game.ui.kit.theme import Colour, Team
from game.ui.kit.tokens import token
from game.ui.panels.layout import SIDE

_BAR = ("#222A36", "#151A22")
_LINES = (theme.PROMPT, 2), (theme.BODY, 3), (theme.DETAIL, 4), (theme.Style(10.5), 5)
"""The types for a prompt, each with the lines of it that the bar holds."""
_PADDING, _LEAST_PROMPT = 12, 380


class Headline(Struct, frozen=True):
    title: str
    place: str
    turn: int
    caption: str
    side: str
    team: Team
    phases: Mapping[str, str]
    phase: str
    objective: Objective
    icon: str


def draw_top_bar(canvas: Canvas, area: FRect, line: Headline) -> None:
    canvas.spot(area)
    canvas.box(area, _BAR, radius=0)
    rule = canvas.px(1) / canvas.scale
    canvas.fill(FRect(0, area.bottom - rule, area.width, rule), theme.OLD_GOLD)
    canvas.text(line.title, (24, 25), theme.TITLE, room=256)
    canvas.text(line.place, (24, 46), theme.DETAIL, theme.MUTED, room=256)
    canvas.text("Turn", (336, 19), theme.CAPS, theme.MUTED, CENTRE)
    canvas.text(str(line.turn or "–"), (336, 41), theme.NUMBER, theme.GOLD, CENTRE)
    canvas.picture(token(line.team, "flag", canvas.px(16)), (416, 32))
    canvas.text(line.caption, (442, 21), theme.CAPS, theme.MUTED, room=176)
    canvas.text(line.side, (442, 42), theme.STAT, theme.lighter(line.team.colour, 0.3), room=176)
    side = area.right - SIDE
    for x in (288, 384, 624, side):
        canvas.fill(FRect(x, 14, 1, 36), theme.LINE)
    _phases(canvas, FRect(642, 17, side - 660, 31), line)
    canvas.box(FRect(side + 16, 14, 36, 36), theme.FRAME, theme.GOLD, 18)
    canvas.icon(line.icon, (side + 34, 32), 20, theme.GOLD)
    for words, y, style, colour in (
        (line.objective.goal, 22, theme.STRONG, theme.TEXT),
        (line.objective.status, 43, theme.BODY, theme.GOLD),
    ):
        small = text.fitted(words, style, SIDE - 70)
        canvas.text(_evenly_cut(words, small, SIDE - 70), (side + 62, y), small, colour)


def _evenly_cut(words: str, style: theme.Style, room: float) -> str:
    """A score with long names loses some of each, and never a side."""
    if text.width(words, style) <= room:
        return words
    parts = words.split(" · ")
    each = (room - text.width(" · ", style) * (len(parts) - 1)) / len(parts)
    return " · ".join(text.shortened(it, style, each) for it in parts)


def _phases(canvas: Canvas, area: FRect, line: Headline) -> None:
    keys = list(line.phases)
    now = keys.index(line.phase) if line.phase in keys else -1
    needs = [text.width(label, theme.STRONG) for label in line.phases.values()]
    # Each chevron takes what its label needs, in smaller type if the bar is short.
    shrink = min(1, (area.width - 8 - 16 * len(keys)) / sum(needs))
    spare = (area.width - 8 - shrink * sum(needs)) / len(keys)
    size, left = int(2 * theme.BODY.size * shrink) / 2, area.left
    for i, label in enumerate(line.phases.values()):
        width = shrink * needs[i] + spare
        box = FRect(left, area.top, width + 8, area.height)
        left += width
        fill = (
            ("#F4D690", "#D6A348")
            if i == now
            else ("#0F1218",) * 2
            if i < now
            else ("#2A3342",) * 2
        )
        canvas.picture(_chevron(canvas.pixels(box).size, fill, first=i == 0), box.center)
        style = theme.Style(size, "bold" if i == now else "regular")
        ink = "#241A08" if i == now else theme.MUTED
        ticked = i < now and spare > 36
        x = box.centerx + (9 if ticked else 0)
        half = canvas.text(label, (x, box.centery), style, ink, CENTRE, width - 14) / 2
        if ticked:
            canvas.icon("check", (x - half - 12, box.centery), 12, theme.GOOD)


@lru_cache(maxsize=16)
def _chevron(size: tuple[int, int], fill: tuple[Colour, ...], first: bool) -> pygame.Surface:
    width, height = size
    point, middle = height * 0.36, height / 2
    corners = [(0, 0), (width - point, 0), (width, middle), (width - point, height), (0, height)]
    outline = svg.path([[*corners, (0 if first else point, middle)]], svg.paint("url(#f)"))
    return svg.draw(svg.linear("f", (0, 0), (0, height), *fill) + outline, size)


def draw_bar(canvas: Canvas, area: FRect) -> None:
    """The empty bar under the board."""
    canvas.spot(area)
    canvas.box(area, _BAR, radius=0)
    canvas.fill(FRect(0, area.top, area.width, 1), theme.OLD_GOLD)


def draw_prompt_bar(canvas: Canvas, area: FRect, prompt: Rich, commands: Sequence[Command]) -> None:
    """The prompt and its buttons. They stay inside the bar, which is not redrawn with the board."""
    draw_bar(canvas, area)
    rows = _in_rows(commands, area.width - _LEAST_PROMPT)
    pitch = (area.height - 8) // len(rows)
    for number, row in enumerate(rows):
        y = area.centery + pitch * (number - (len(rows) - 1) / 2)
        height = min(widgets.BUTTON_HEIGHT, pitch - 4)
        widgets.button_row(canvas, row, (area.right - 16, y), padding=_PADDING, height=height)
    room = area.width - _width(rows) - 80
    fitting = (it for it, most in _LINES if len(text.wrapped(prompt, it, room)) <= most)
    style = next(fitting, _LINES[-1][0])
    extra = (len(text.wrapped(prompt, style, room)) - 1) * style.leading
    canvas.icon("sparkle", (30, area.centery), 17, theme.GOLD)
    with canvas.clipped(area):
        canvas.paragraph(prompt, (48, area.centery - extra / 2), room, style)


def _in_rows(commands: Sequence[Command], room: float) -> list[Sequence[Command]]:
    """One row if it fits, and otherwise the narrowest two."""
    if _width([commands]) <= room:
        return [commands]
    return min(([commands[:n], commands[n:]] for n in range(len(commands))), key=_width)


def _width(rows: Sequence[Sequence[Command]]) -> float:
    return max(widgets.row_width(row, _PADDING) for row in rows)
