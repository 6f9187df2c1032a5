"""The editor's dials, and its list of things to add."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.engine.position import Fields
from game.engine.records import Point
from game.engine.state import Piece, Setup
from game.engine.terrain import Terrain
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.commands import Command
from game.ui.kit.lists import ScrollList
from game.ui.scenes.dials import Dial
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog


def draw_dials(
    canvas: Canvas, area: FRect, title: str, dials: Sequence[Dial], lay: Callable[[Fields], None]
) -> None:
    canvas.text(title, (area.left + 1, area.top - 16), theme.CAPS, theme.MUTED, room=area.width)
    canvas.panel(area)
    if not dials:
        canvas.text("Nothing to set", area.center, theme.DETAIL, theme.MUTED, CENTRE)
    pitch = min(42, (area.height - 16) / max(1, len(dials)))
    for i, it in enumerate(dials):
        row = FRect(area.left + 12, area.top + 10 + i * pitch, area.width - 24, min(32, pitch - 3))
        if list(it.choices) == ["No", "Yes"]:
            canvas.text(it.label, row.midleft, room=row.width - 84)
            flip = partial(lay, it.choices["No" if it.now == "Yes" else "Yes"])
            widgets.switch(canvas, row, Command(it.label, flip, chosen=it.now == "Yes"))
        else:
            canvas.text(it.label, row.midleft, room=96)
            box = FRect(row.right - 186, row.top, 186, row.height)
            widgets.chooser(canvas, box, list(it.choices), it.now, partial(_turn, lay, it))


def _turn(lay: Callable[[Fields], None], dial: Dial, choice: str) -> None:
    lay(dial.choices[choice])


class Stock(Dialog):
    def __init__(
        self,
        shell: Shell,
        setup: Setup,
        models: Sequence[Piece | Terrain],
        hold: Callable[[Piece | Terrain], None],
    ) -> None:
        super().__init__(shell)
        self.list = ScrollList()

        def note(model: Piece | Terrain) -> str:
            if isinstance(model, Terrain):
                return "Terrain"
            return "" if model.seat is None else setup.sides[model.seat].name

        self.rows = [(self.closing(Command(it.name, partial(hold, it))), note(it)) for it in models]

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        self.list.handle(event)

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, "Add", (520, 552), [Command("Cancel", self.close, "Esc")])
        self.list.draw(canvas, body, self.rows)
