"""Rule cards: each rule in our own words, with our rulings on it."""

import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec

from game.documents import read_toml
from game.documents.fitting import fit
from game.engine.records import Record, RuleId
from game.resources import ASSETS

_HEADING = "[[cards]]\n"


class Ruling(Record, frozen=True):
    """Our answer where the published rules leave a gap."""

    question: str
    answer: str
    reason: str


class Card(Record, frozen=True):
    id: RuleId
    title: str
    text: str
    rulings: tuple[Ruling, ...] = ()


class Deck(Record, frozen=True):
    """One file of `assets/cards/`: the cards of a game or of a scenario."""

    title: str
    cards: tuple[Card, ...]


@cache
def decks() -> dict[str, Deck]:
    return {path.stem: _deck(path) for path in _paths()}


def _paths() -> list[Path]:
    return sorted((ASSETS / "cards").glob("*.toml"))


@cache
def _deck(path: Path) -> Deck:
    return read_toml(path, Deck)


@cache
def card(rule: RuleId) -> Card | None:
    """One card, without the cost of parsing the others."""
    tables = (it for path in _paths() for it in path.read_text("utf-8").split(_HEADING))
    table = next((it for it in tables if it.startswith(f'id = "{rule}"\n')), None)
    if table is None:
        return None
    return msgspec.convert(fit(tomllib.loads(_HEADING + table)["cards"][0], Card), Card)


@cache
def cards() -> dict[RuleId, Card]:
    return {card.id: card for deck in decks().values() for card in deck.cards}


def search(query: str) -> list[Card]:
    """The cards with a word that starts as each of the query's does, matching titles first."""
    words = [re.compile(rf"(?<!\w){re.escape(it)}", re.IGNORECASE) for it in query.split()]
    found = []
    for deck in decks().values():
        for card in deck.cards:
            rulings = (f"our ruling {it.question} {it.answer} {it.reason}" for it in card.rulings)
            whole = " ".join((deck.title, card.id, card.title, card.text, *rulings))
            if all(word.search(whole) for word in words):
                found.append(card)
    return sorted(found, key=lambda card: -sum(bool(word.search(card.title)) for word in words))
