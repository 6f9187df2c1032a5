"""Rule cards: each rule in our own words, with our rulings on it."""

from functools import cache

from game.documents import read_toml
from game.engine.records import Record, RuleId
from game.resources import ASSETS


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
    paths = sorted((ASSETS / "cards").glob("*.toml"))
    return {path.stem: read_toml(path, Deck) for path in paths}


@cache
def cards() -> dict[RuleId, Card]:
    return {card.id: card for deck in decks().values() for card in deck.cards}
