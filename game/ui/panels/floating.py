"""What floats over the board's edges: the corner buttons, the legend and a message."""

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


class Edging:
    """The corner buttons and the legend, laid out before the board so that labels keep off them."""

    def __init__(
        self, right: FRect, commands: Sequence[Command], foot: FRect, badges: Sequence[Badge]
    ) -> None:
        """The buttons run down the right of one area, and the legend along the foot of another."""
        self._buttons = [
            (FRect(right.right - 52, right.top + MARGIN + 42 * i, 36, 36), command)
            for i, command in enumerate(commands)
        ]
        self._strips: list[FRect] = []
        self._badges: list[tuple[Point, Badge]] = []
        for badge in badges:
            width = round(text.width(badge.label, theme.DETAIL)) + 40
            if not self._strips or self._strips[-1].width + width > foot.width * _LEGEND_SHARE:
                self._strips.append(
                    FRect(MARGIN, foot.bottom - LEGEND_ROW - 35 * len(self._strips), 10, 32)
                )
            strip = self._strips[-1]
            self._badges.append(((strip.right + 10, strip.centery), badge))
            strip.width += width
        self.legend_height = foot.bottom - self._strips[-1].top if self._strips else LEGEND_ROW

    def areas(self) -> list[FRect]:
        return [*(area for area, _ in self._buttons), *self._strips]

    def draw(self, canvas: Canvas) -> None:
        for area, command in self._buttons:
            widgets.icon_button(canvas, area, command)
        for strip in self._strips:
            canvas.box(strip, theme.PLATE, theme.LINE, 16)
        for (x, y), badge in self._badges:
            canvas.picture(tokens.badge(badge.icon, badge.colour, canvas.px(20)), (x, y))
            canvas.text(badge.label, (x + 15, y), theme.DETAIL)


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
    buttons: Sequence[Command] = (),
) -> FRect:
    """A notice; or, if it cites a rule, a refusal with a button that opens the rule's card.
    It stands at the top, unless it hides less at the foot or to one side."""
    words, rule = message
    cited = card(rule) if rule else None
    why = [Command(cited.title, partial(explain, rule), "E", hint="Read the rule")] if cited else []
    why += buttons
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
