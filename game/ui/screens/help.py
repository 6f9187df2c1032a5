"""The briefing, and the help overlay that repeats it beside the controls."""

import re
from functools import partial

from pygame import FRect

from game.engine.scenario import AnyScenario
from game.rules.cards import cards
from game.ui.kit import text, theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog, explain
from game.ui.screens.learn import learning_commands

CONTROLS = (
    ("Point", "Move the mouse", "Arrows"),
    ("Select, move or attack", "Click", "Space"),
    ("Next piece that can act", "", "Tab"),
    ("Next target", "", "N"),
    ("Select several", "Drag a box, or Shift-click", "A"),
    ("Let go", "Right-click the ground", "Esc"),
    ("Pan", "Right-drag, or the pan button", "Arrows"),
    ("Zoom; the whole table", "Wheel", "+  −  Home"),
    ("Measure", "The ruler button", "M"),
    ("Undo; redo", "Their buttons", "Z  Y"),
    ("Skip the animation", "Click", "Space"),
    ("Read the rule in play", "The book, or a line of the log", "E"),
    ("Read the rules of the odds", "Right-click the target", "E"),
    ("Scroll the log", "Wheel", "PgUp  PgDn"),
    ("Hint", "The star button", "I"),
    ("Step through the buttons", "", "F6"),
    ("Save, settings, concede", "The menu button", "Esc"),
)


def draw_briefing(canvas: Canvas, area: FRect, shell: Shell, scenario: AnyScenario) -> None:
    """The goal, and as many special rules as fit; each opens its card."""
    canvas.text("The goal", (area.left, area.top + 6), theme.CAPS, theme.MUTED)
    y = (
        area.top
        + 32
        + canvas.paragraph(scenario.summary, (area.left, area.top + 32), area.width, theme.READING)
    )
    canvas.text("Special rules", (area.left, y + 16), theme.CAPS, theme.MUTED)
    y += 32
    for card in (cards()[rule] for rule in scenario.special_rules if rule in cards()):
        gist = _gist(card.text, area.width - 20)
        height = 34 + len(text.wrapped(gist, theme.BODY, area.width - 20)) * theme.BODY.leading
        row = FRect(area.left - 10, y, area.width + 20, height)
        if row.bottom > area.bottom:
            break
        if canvas.spot(row, Command(card.title, partial(explain, shell, card.id))):
            canvas.box(row, theme.RAISED, radius=8)
        used = canvas.text(card.title, (area.left, y + 16), theme.BUTTON, theme.GOLD)
        canvas.text("›", (area.left + used + 8, y + 16), theme.BUTTON, theme.MUTED)
        canvas.paragraph(gist, (area.left, y + 37), area.width - 20, theme.BODY, "#D5D3CB")
        y += height


def _gist(rule: str, room: float) -> str:
    """A rule's first sentence, and as many more as fit with it on two lines."""
    gist, *rest = re.split(r"(?<=\.)\s+", rule)
    for sentence in rest:
        if len(text.wrapped(f"{gist} {sentence}", theme.BODY, room)) > 2:
            break
        gist += f" {sentence}"
    return gist


class Help(Dialog):
    def __init__(self, shell: Shell, scenario: AnyScenario) -> None:
        super().__init__(shell)
        self.scenario = scenario

    def draw(self, canvas: Canvas) -> None:
        buttons = learning_commands(self.shell, self.scenario.id)
        buttons.append(Command("Close", self.close, "Enter", True))
        body = self.frame(canvas, self.scenario.title, (1120, 580), buttons)
        draw_briefing(canvas, FRect(body.topleft, (540, body.height)), self.shell, self.scenario)
        left = body.left + 610
        canvas.fill(FRect(left - 34, body.top, 1, body.height), theme.LINE)
        canvas.text("Controls", (left, body.top + 6), theme.CAPS, theme.MUTED)
        for i, (job, mouse, keys) in enumerate(CONTROLS):
            y, right = body.top + 38 + i * 32, body.right
            canvas.text(job, (left, y))
            canvas.text(mouse, (left + 196, y), theme.DETAIL, theme.MUTED)
            for key in reversed(keys.split()):
                widgets.key_cap(canvas, key, right, y)
                right -= widgets.key_width(key) + 4
