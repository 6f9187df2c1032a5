"""Writes docs/rulings.md from the rule cards: `python -m assets.generators.rulings_page`."""

from pathlib import Path

from game.rules.cards import Deck, decks

PAGE = Path(__file__).resolve().parents[2] / "docs" / "rulings.md"

INTRODUCTION = """\
# Rulings

Where the published rules leave a gap, Sandtable has to answer. The order of authority is:

1. the scenario's own text;
2. the core rules of its game;
3. the rulings below.

Each ruling belongs to a rule card in `assets/cards/`. Edit it there, then write this page again
with `python -m assets.generators.rulings_page`.
"""


def page() -> str:
    tables = (_table(deck) for deck in decks().values() if any(it.rulings for it in deck.cards))
    return "\n".join([INTRODUCTION, *tables])


def _table(deck: Deck) -> str:
    lines = [f"## {deck.title}", "", "| Rule | Question | Ruling | Reason |", "|---|---|---|---|"]
    for card in deck.cards:
        for ruling in card.rulings:
            cells = f"{card.title} (`{card.id}`)", ruling.question, ruling.answer, ruling.reason
            lines.append(f"| {' | '.join(map(_cell, cells))} |")
    return "\n".join(lines) + "\n"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
