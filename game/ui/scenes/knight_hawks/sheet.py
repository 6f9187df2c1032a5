"""The order sheet: a list that floats at the left of the map while orders are given."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from pygame import FRect

from game.engine.records import Point
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import RIGHT, Canvas
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour

WIDTH, ROW, HEAD, BUTTON = 296, 28, 38, 24
_FOOT = 8


class Row(Struct, frozen=True):
    label: str
    value: str = ""
    colour: Colour = theme.GOLD
    pick: Callable[[], object] | None = None
    """A row that cannot be picked is a heading."""
    chosen: bool = False
    buttons: Sequence[Command] = ()


def area_for(corner: Point, room: float, rows: int) -> FRect:
    """Where a sheet of so many rows stands, with so much height to spare."""
    fit = min(rows, max(1, int((room - HEAD - _FOOT) // ROW)))
    return FRect(corner, (WIDTH, HEAD + fit * ROW + _FOOT))


class Sheet:
    """Shows as many rows as fit, and turns to the chosen one whenever it or its value changes."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._first = 0
        self._chosen: tuple[int, str] | None = None

    def draw(self, canvas: Canvas, area: FRect, rows: Sequence[Row]) -> None:
        """The area is one that `area_for` gave."""
        fit = round((area.height - HEAD - _FOOT) / ROW)
        chosen = next(((i, row.value) for i, row in enumerate(rows) if row.chosen), None)
        if chosen is not None and chosen != self._chosen:
            self._first = min(max(self._first, chosen[0] - fit + 1), max(0, chosen[0] - 1))
        self._chosen = chosen
        first = self._first = min(max(self._first, 0), len(rows) - fit)
        canvas.spot(area)
        canvas.panel(area, floating=True)
        canvas.text(self.title, (area.left + 14, area.top + 21), theme.CAPS, theme.MUTED)
        if fit < len(rows):
            pages = (
                Command("↑", partial(self._turn, -fit), enabled=first > 0),
                Command("↓", partial(self._turn, fit), enabled=first + fit < len(rows)),
            )
            _draw_buttons(canvas, pages, area.right - 8, area.top + 21)
        for i, row in enumerate(rows[first : first + fit]):
            _draw_row(canvas, FRect(area.left + 6, area.top + HEAD + i * ROW, WIDTH - 12, ROW), row)

    def _turn(self, rows: int) -> None:
        self._first += rows


def _draw_row(canvas: Canvas, area: FRect, row: Row) -> None:
    if row.pick is None:
        canvas.fill(FRect(area.left + 8, area.top + 1, area.width - 16, 1), theme.LINE)
    elif canvas.spot(area, Command(row.label, row.pick)) or row.chosen:
        canvas.box(area, theme.RAISED, theme.GOLD if row.chosen else "", 6)
    right = _draw_buttons(canvas, row.buttons, area.right - 2, area.centery) - 6
    used = canvas.text(row.value, (right, area.centery), theme.TAG, row.colour, RIGHT)
    style, left = (theme.Style(13), area.left + 16) if row.pick else (theme.STRONG, area.left + 8)
    canvas.text(row.label, (left, area.centery), style, room=right - used - left - 6)


def _draw_buttons(canvas: Canvas, buttons: Sequence[Command], right: float, y: float) -> float:
    """Draw them up to the right, and give where they begin."""
    left = right - len(buttons) * (BUTTON + 3)
    for i, button in enumerate(buttons):
        area = FRect(left + 3 + i * (BUTTON + 3), y - BUTTON / 2 + 1, BUTTON, BUTTON - 2)
        widgets.icon_button(canvas, area, button)
    return left
