"""A window on a bare Alkemy table."""

from tests.rules.alkemy.table import at, table
from tests.ui.window import Window

FAR = at(40, 30)


def at_table(pieces, dice=None, players=("human", "human"), **fields):
    return Window().sit_at(table(pieces, dice, **fields), players)


def told(window, rule):
    return [it for it in window.battle.history.events() if it.rule == rule]


def words_on(tool):
    """The prompt, the tip and the label at the pointer."""
    tip, intent = tool.tip, tool.intent
    rows = [f"{it.label} {it.value}" for it in tip.rows] if tip else []
    head = [tip.title, tip.subtitle, tip.figure, tip.note] if tip else []
    return [tool.prompt(), *head, *rows, intent.label if intent else ""]
