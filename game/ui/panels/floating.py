"""What floats over the board's edges: the corner buttons, the legend, a hint and a message."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import FRect

from game.engine.records import Point, RuleId
from game.rules.cards import card
from game.ui.board.camera import LEGEND_ROW
from game.ui.kit import text, theme, tokens, widgets
from game.ui.kit.canvas import Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.panels.layout import MARGIN
from game.ui.scenes.base import Badge

_LEGEND_SHARE = 0.68
"""The most of the board's width that a row of the legend takes."""
_GAP = 8
_NARROWEST = 280
"""The least room, besides its buttons, into which a message is squeezed."""
_INLAND = 3
"""The pieces that a message would rather hide than stand away from the top and the foot."""


class Legend:
    """The badges that are on the board, in rows along its foot."""

    def __init__(self, board: FRect, badges: Sequence[Badge]) -> None:
        self.areas: list[FRect] = []
        self._badges: list[tuple[Point, Badge]] = []
        for badge in badges:
            width = round(text.width(badge.label, theme.DETAIL)) + 40
            if not self.areas or self.areas[-1].width + width > board.width * _LEGEND_SHARE:
                top = board.bottom - LEGEND_ROW - 35 * len(self.areas)
                self.areas.append(FRect(MARGIN, top, 10, 32))
            strip = self.areas[-1]
            self._badges.append(((strip.right + 10, strip.centery), badge))
            strip.width += width
        self.height = board.bottom - self.areas[-1].top if self.areas else LEGEND_ROW

    def draw(self, canvas: Canvas) -> None:
        for strip in self.areas:
            canvas.box(strip, theme.PLATE, theme.LINE, 16)
        for (x, y), badge in self._badges:
            canvas.picture(tokens.badge(badge.icon, badge.colour, canvas.px(20)), (x, y))
            canvas.text(badge.label, (x + 15, y), theme.DETAIL)


class Banner:
    """Words and their buttons across the foot of the board. Unlike a message it never moves, so one
    after another can be answered with the mouse at rest."""

    def __init__(self, board: FRect, words: str, buttons: Sequence[Command]) -> None:
        self._words, self._buttons = words, buttons
        self._room = board.width - widgets.row_width(buttons) - 80
        self._lines = height_of(words, theme.READING, self._room)
        self.height = max(LEGEND_ROW, round(self._lines) + 6)
        self.areas = [FRect(board.left, board.bottom - self.height, board.width, self.height)]

    def draw(self, canvas: Canvas) -> None:
        (area,) = self.areas
        canvas.spot(area)
        canvas.fill(area, theme.PLATE)
        canvas.fill(FRect(area.topleft, (area.width, 1)), theme.GOOD)
        canvas.icon("sparkle", (area.left + 30, area.centery), 17, theme.GOOD)
        start = area.left + 48, area.centery - self._lines / 2 + 11
        canvas.paragraph(self._words, start, self._room, theme.READING)
        end = area.right - MARGIN, area.bottom - LEGEND_ROW / 2
        widgets.button_row(canvas, self._buttons, end, height=LEGEND_ROW - 12)


class Edging:
    """The corner buttons and what stands at the foot, laid out before the board so that labels
    keep off them."""

    def __init__(self, board: FRect, commands: Sequence[Command], foot: Legend | Banner) -> None:
        self._buttons = [
            (FRect(board.right - 52, board.top + MARGIN + 42 * i, 36, 36), command)
            for i, command in enumerate(commands)
        ]
        self._foot = foot

    def areas(self) -> list[FRect]:
        return [*(area for area, _ in self._buttons), *self._foot.areas]

    def draw(self, canvas: Canvas) -> None:
        for area, command in self._buttons:
            widgets.icon_button(canvas, area, command)
        self._foot.draw(canvas)


def _places(message: FRect, within: FRect) -> Iterator[tuple[FRect, int]]:
    """The likeliest to be looked at first, each with its cost in hidden pieces. None reaches the
    corner buttons."""
    middle = within.centerx - 20 - message.width / 2
    sides = within.left + MARGIN, within.right - 64 - message.width
    for left in middle, *sides:
        for top in within.top + MARGIN, within.bottom - _GAP - message.height:
            yield message.move_to(left=left, top=top), 0
    for share in 0.5, 0.3, 0.7:
        height = within.top + share * within.height
        yield from ((message.move_to(left=left, centery=height), _INLAND) for left in sides)


def draw_message(
    canvas: Canvas,
    within: FRect,
    message: tuple[str, RuleId],
    pieces: Sequence[Point],
    explain: Callable[[RuleId], None],
) -> FRect:
    """A notice; or, if it cites a rule, a refusal with a button that opens the rule's card.
    It stands at the top, unless it hides less at the foot or to one side."""
    words, rule = message
    cited = card(rule) if rule else None
    why = [Command(cited.title, partial(explain, rule), "E", hint="Read the rule")] if cited else []
    panels, beside = [it.area for it in canvas.spots], widgets.row_width(why) + 76

    def hidden(place: FRect, cost: int) -> tuple[int, int]:
        under = sum(map(place.inflate(24, 24).collidepoint, pieces))
        return len(place.collidelistall(panels)), under + cost

    def best_within(part: FRect) -> FRect:
        room = min(620, part.width - beside - 104, text.width(words, theme.READING) + 4)
        height = max(60, height_of(words, theme.READING, room) + 24)
        places = _places(FRect(0, 0, round(room + beside), round(height)), part)
        return min(places, key=lambda it: hidden(*it))[0]

    area = best_within(within)
    # Rather than cover a panel at the left, it is wrapped in the room beside that.
    left = max((it.right for it in area.collideobjectsall(panels) if it.left <= MARGIN), default=0)
    if left and within.right - left - beside > _NARROWEST:
        area = best_within(FRect(left, within.top, within.right - left, within.height))
    room = area.width - beside + 1
    height = height_of(words, theme.READING, room)
    colour = theme.BAD if cited else theme.GOLD
    canvas.panel(area, colour, floating=True)
    canvas.icon("cross" if cited else "sparkle", (area.left + 26, area.centery), 15, colour)
    canvas.paragraph(words, (area.left + 46, area.centery - height / 2 + 11), room, theme.READING)
    widgets.button_row(canvas, why, (area.right - 8, area.centery))
    return area
