"""A scrolling list of commands."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.ui.kit import theme, widgets
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas
from game.ui.kit.commands import Command

ROW = 36
Row = tuple[Command, str]
"""A command, and a note shown at its right."""


class ScrollList:
    def __init__(self, empty: str = "") -> None:
        self.empty = empty
        self.first = 0
        self._wanted: int | None = None

    def reveal(self, row: int) -> None:
        self._wanted = row

    def in_view(self, area: FRect, count: int) -> range:
        """The numbers of the rows that will be drawn."""
        shown = int((area.height - 12) // ROW)
        if self._wanted is not None:
            self.first = min(max(self.first, self._wanted - shown + 1), self._wanted)
        self.first, self._wanted = max(0, min(self.first, count - shown)), None
        return range(self.first, min(self.first + shown, count))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(-2 * event.y)

    def draw(
        self,
        canvas: Canvas,
        area: FRect,
        rows: Sequence[Row],
        remove: Callable[[int], object] | None = None,
    ) -> None:
        """With `remove`, each row has a button that calls it with the row's number."""
        canvas.box(area, theme.FRAME, theme.LINE, 8)
        shown = len(self.in_view(area, len(rows)))
        scrolls = len(rows) > shown
        if not rows:
            canvas.text(self.empty, area.center, theme.BODY, theme.MUTED, CENTRE)
        ends = []
        for i, (command, note) in enumerate(rows[self.first : self.first + shown]):
            row = FRect(
                area.left + 6, area.top + 6 + i * ROW, area.width - (46 if scrolls else 12), ROW
            )
            row.width -= ROW * (remove is not None)
            ends.append(FRect(row.right + 4, row.top + 4, 28, 28))
            if canvas.spot(row, command) or command.chosen:
                canvas.box(row, theme.RAISED, theme.OLD_GOLD if command.chosen else "", 6)
            indent = 38 if command.icon else 12
            if command.icon:
                canvas.icon(command.icon, (row.left + 19, row.centery), 16, theme.GOLD)
            used = canvas.text(
                note, (row.right - 12, row.centery), theme.DETAIL, theme.MUTED, RIGHT
            )
            canvas.text(
                command.label,
                (row.left + indent, row.centery),
                theme.READING,
                room=row.width - indent - used - 24,
            )
        if remove is not None:
            # After the rows, so that the arrow keys come to every row first.
            for number, end in enumerate(ends, self.first):
                delete = Command("Delete", partial(remove, number), hint="Delete", icon="cross")
                widgets.icon_button(canvas, end, delete)
        if scrolls:
            self._draw_bar(
                canvas, FRect(area.right - 34, area.top + 6, 28, area.height - 12), shown, len(rows)
            )

    def _draw_bar(self, canvas: Canvas, bar: FRect, shown: int, count: int) -> None:
        for label, key, by, top in (
            ("↑", "PgUp", 1 - shown, bar.top),
            ("↓", "PgDn", shown - 1, bar.bottom - 28),
        ):
            widgets.icon_button(
                canvas, FRect(bar.left, top, 28, 28), Command(label, partial(self._scroll, by), key)
            )
        track = bar.inflate(-20, -68)
        thumb = FRect(
            track.left,
            track.top + track.height * self.first / count,
            track.width,
            max(12, track.height * shown / count),
        )
        canvas.box(thumb, theme.LINE, radius=4)

    def _scroll(self, rows: int) -> None:
        self.first = max(0, self.first + rows)
