"""The battle log. Only the rows in view are drawn, so its length costs nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.engine.events import Event
from game.engine.records import RuleId, Seat
from game.ui.kit import text, theme, tokens
from game.ui.kit.canvas import RIGHT, Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.kit.theme import Team
from game.ui.panels.tray import describe


def second_line(event: Event) -> str:
    return event.detail or (describe(event.roll) if event.roll is not None else "")


class Log:
    """Newest first. A click on a row opens its rule's card."""

    def __init__(
        self, team: Callable[[Seat | None], Team], explain: Callable[[RuleId], None]
    ) -> None:
        self.team = team
        self.explain = explain
        self.scrolled = 0

    def scroll(self, rows: int) -> None:
        self.scrolled = max(0, self.scrolled + rows)

    def draw(
        self, canvas: Canvas, area: FRect, events: Sequence[Event], names: Sequence[str]
    ) -> None:
        self.scrolled = min(self.scrolled, max(0, len(events) - 1))
        canvas.text("Battle log", (area.left + 1, area.top - 16), theme.CAPS, theme.MUTED)
        if self.scrolled:
            corner = (area.right, area.top - 16)
            canvas.text(f"{self.scrolled} newer above", corner, theme.DETAIL, theme.GOLD, RIGHT)
        canvas.panel(area)
        inner = area.inflate(-12, -12)
        y = inner.top
        with canvas.clipped(inner):
            for index in range(len(events) - 1 - self.scrolled, -1, -1):
                event = events[index]
                sentence, detail = text.naming(event.text, names), second_line(event)
                room = inner.width - 40
                first = height_of(sentence, theme.BODY, room)
                height = first + (height_of(detail, theme.DETAIL, room) if detail else 0) + 13
                row = FRect(inner.left, y, inner.width, height)
                if row.bottom > inner.bottom + 4 and y > inner.top:
                    break
                command = Command(event.text, partial(self.explain, event.rule))
                if (
                    canvas.spot(row.clip(inner), command, focusable=False)
                    or index == len(events) - 1
                ):
                    canvas.box(row, theme.RAISED, radius=6)
                elif y > inner.top:
                    canvas.fill(FRect(row.left + 32, row.top, room, 1), theme.RAISED)
                if event.seat is not None:
                    canvas.picture(
                        tokens.mark(self.team(event.seat), canvas.px(13)), (row.left + 16, y + 17)
                    )
                canvas.paragraph(sentence, (row.left + 32, y + 17), room)
                canvas.paragraph(
                    detail, (row.left + 32, y + 16 + first), room, theme.DETAIL, theme.MUTED
                )
                y += height
