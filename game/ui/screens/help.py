"""The briefing, and the help overlay that repeats it beside the controls."""

import re
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.engine.scenario import AnyScenario
from game.rules.cards import Card, cards
from game.ui.kit import text, theme, widgets
from game.ui.kit.canvas import Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog, explain
from game.ui.screens.learn import learning_commands

_TITLE = 30
_SEVERAL = ("Select several", "Drag a box, or Shift-click", "A")
CONTROLS = (
    ("Point", "Move the mouse", "Arrows"),
    ("Select, move or attack", "Click", "Space"),
    ("Next piece that can act", "", "Tab"),
    ("Next target", "", "N"),
    _SEVERAL,
    ("Deselect", "Right-click the ground", "Esc"),
    ("Pan", "Drag with the right button", "Arrows"),
    ("Zoom; the whole table", "Wheel", "+  −  Home"),
    ("Measure", "The ruler button", "M"),
    ("Undo; redo", "Their buttons", "Z  Y"),
    ("Skip the animation", "Click", "Space"),
    ("Read the rule in play", "The book, or a line of the log", "E"),
    ("Read the rules of the odds", "Right-click the target", "E"),
    ("Scroll the log", "Wheel", "PgUp  PgDn"),
    ("Hint; do it", "The star button", "I  J"),
    ("Step through the buttons", "", "F6"),
    ("Fill the screen", "Settings", "F11"),
    ("Save; load or concede", "The menu button", "Ctrl+S  Esc"),
)


def draw_briefing(canvas: Canvas, area: FRect, shell: Shell, scenario: AnyScenario) -> None:
    """The goal, and the special rules, with the gist of as many as fit; each opens its card."""
    canvas.text("The goal", (area.left, area.top + 6), theme.CAPS, theme.MUTED)
    y = (
        area.top
        + 32
        + canvas.paragraph(scenario.summary, (area.left, area.top + 32), area.width, theme.READING)
    )
    rules = [cards()[it] for it in scenario.special_rules if it in cards()]
    if not rules:
        return
    canvas.text("Special rules", (area.left, y + 16), theme.CAPS, theme.MUTED)
    room = FRect(area.left - 10, y + 32, area.width + 20, area.bottom - y - 32)
    layouts = (_laid_out(rules, told, room) for told in range(len(rules), -1, -1))
    rows = next((it for it in layouts if it[-1][1].bottom <= room.bottom), [])
    for card, row, gist in rows:
        if canvas.spot(row, Command(card.title, partial(explain, shell, card.id))):
            canvas.box(row, theme.RAISED, radius=8)
        left, y = row.left + 10, row.top + 16
        used = canvas.text(card.title, (left, y), theme.BUTTON, theme.GOLD)
        canvas.text("›", (left + used + 8, y), theme.BUTTON, theme.MUTED)
        canvas.paragraph(gist, (left, y + 21), room.width - 40, theme.BODY, "#D5D3CB")


def _laid_out(rules: Sequence[Card], told: int, room: FRect) -> list[tuple[Card, FRect, str]]:
    """So many with their gist, and then the rest by title alone, side by side."""
    rows, x, y = [], room.left, room.top
    for card in rules[:told]:
        gist = _gist(card.text, room.width - 40)
        height = 34 + height_of(gist, theme.BODY, room.width - 40)
        rows.append((card, FRect(x, y, room.width, height), gist))
        y += height
    for card in rules[told:]:
        width = text.width(card.title, theme.BUTTON) + 36
        if x + width > room.right:
            x, y = room.left, y + _TITLE
        rows.append((card, FRect(x, y, width, _TITLE), ""))
        x += width
    return rows


def _gist(rule: str, room: float) -> str:
    """A rule's first sentence, and as many more as fit with it on two lines."""
    gist, *rest = re.split(r"(?<=\.)\s+", rule)
    for sentence in rest:
        if len(text.wrapped(f"{gist} {sentence}", theme.BODY, room)) > 2:
            break
        gist += f" {sentence}"
    return gist


class Help(Dialog):
    def __init__(self, shell: Shell, scenario: AnyScenario, *, groups: bool) -> None:
        super().__init__(shell)
        self.controls = [it for it in CONTROLS if groups or it is not _SEVERAL]
        self.scenario = scenario

    def draw(self, canvas: Canvas) -> None:
        buttons = learning_commands(self.shell, self.scenario.id)
        buttons.append(Command("Close", self.close, "Enter", True))
        body = self.frame(canvas, self.scenario.title, (1120, 580), buttons)
        draw_briefing(canvas, FRect(body.topleft, (540, body.height)), self.shell, self.scenario)
        left = body.left + 610
        canvas.fill(FRect(left - 34, body.top, 1, body.height), theme.LINE)
        canvas.text("Controls", (left, body.top + 6), theme.CAPS, theme.MUTED)
        for i, (job, mouse, keys) in enumerate(self.controls):
            y, right = body.top + 38 + i * 31, body.right
            canvas.text(job, (left, y))
            canvas.text(mouse, (left + 196, y), theme.DETAIL, theme.MUTED)
            for key in reversed(keys.split()):
                widgets.key_cap(canvas, key, right, y)
                right -= widgets.key_width(key) + 4
