"""The rulebook: every card, searched as you type."""

from functools import partial

import pygame
from pygame import FRect

from game.engine.records import Point, RuleId
from game.rules.cards import Card, decks, search
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import CENTRE, Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.kit.lists import ROW, ScrollList
from game.ui.screen import Shell
from game.ui.screens.dialogs import card_text
from game.ui.screens.files import Typing
from game.ui.screens.learn import watch_commands

INDEX_WIDTH = 460


class Rulebook(Typing):
    def __init__(self, shell: Shell, first: RuleId = "") -> None:
        """`first` is the card to open it at."""
        super().__init__(shell, placeholder="Search the rules")
        self.list = ScrollList("No card has all those words")
        self.deck_of = {card.id: deck.title for deck in decks().values() for card in deck.cards}
        self.found, self.chosen, self.page = search(""), 0, 0
        self._searched, self._rows_shown = "", 1
        self._choose(next((n for n, it in enumerate(self.found) if it.id == first), 0))

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        self.list.handle(event)

    def shortcuts(self) -> list[Command]:
        steps = (("↑", -1), ("↓", 1))
        return [Command(key, partial(self._choose, self.chosen + by), key) for key, by in steps]

    def draw(self, canvas: Canvas) -> None:
        if self.field.text != self._searched:
            self._searched, self.found = self.field.text, search(self.field.text)
            self._choose(0)
        card = self.found[self.chosen] if self.found else None
        watch = watch_commands(self.shell, card.id, "Enter") if card else []
        buttons = [*watch, Command("Close", self.close, "Esc", True)]
        body = self.frame(canvas, "Rulebook", (1240, 620), buttons)
        self.field.draw(canvas, FRect(body.topleft, (INDEX_WIDTH, 44)))
        index = FRect(body.left, body.top + 54, INDEX_WIDTH, body.height - 54)
        self._rows_shown = int((index.height - 12) // ROW)
        rows = [
            (Command(it.title, partial(self._choose, i), chosen=it is card), self.deck_of[it.id])
            for i, it in enumerate(self.found)
        ]
        self.list.draw(canvas, index, rows)
        page = FRect(index.right + 32, body.top, body.right - index.right - 32, body.height)
        if card is None:
            canvas.text("Try fewer words", page.center, theme.PROMPT, theme.MUTED, CENTRE)
        else:
            self._draw_card(canvas, page, card)

    def _draw_card(self, canvas: Canvas, area: FRect, card: Card) -> None:
        canvas.text(
            card.title, (area.left, area.top + 16), theme.Style(26, "display"), room=area.width
        )
        canvas.text(self.deck_of[card.id], (area.left, area.top + 48), theme.BODY, theme.MUTED)
        words, style = card_text(card), theme.PROMPT
        window = FRect(area.left, area.top + 72, area.width, 0)
        window.height = (area.height - 72) // style.leading * style.leading
        pages = int((height_of(words, style, area.width) - 1) // window.height) + 1
        with canvas.clipped(window):
            top = window.top + style.leading / 2 - self.page % pages * window.height
            canvas.paragraph(words, (area.left, top), area.width, style)
        if pages > 1:
            label = f"Page {self.page % pages + 1} of {pages}"
            turn = Command(label, partial(setattr, self, "page", self.page + 1), "Tab")
            widgets.button_row(canvas, [turn], (area.left, area.bottom + 46), 0)

    def _choose(self, number: int) -> None:
        self.chosen, self.page = max(0, min(number, len(self.found) - 1)), 0
        self.list.first = min(max(self.list.first, self.chosen - self._rows_shown + 1), self.chosen)
