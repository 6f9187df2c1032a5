"""Choosing a combat card: a mix that the opponent can gain little by guessing."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.ai.goals.market.outlook import WATCH, Outlook
from game.ai.players import Choice
from game.engine.actions import Choose
from game.engine.records import PieceId
from game.engine.wording import listed
from game.rules.alkemy.blows import ATTACKS, CombatCard, Exchange, playable, plays_free
from game.rules.alkemy.combat import ChooseCard, foresees
from game.rules.alkemy.forecast import forecast
from game.rules.alkemy.miniatures import Miniature

_ROUNDS = 40
_SCORING = 0.5
_WHIM = 0.15
"""The share of choices that is spread over the attacks, so that he is hard to guess."""


def choose_card(outlook: Outlook, ask: ChooseCard) -> Choice:
    card, reason = _best_card(outlook, ask)
    foe = outlook.battle.pieces[ask.exchange.other(ask.piece)]
    if card not in ATTACKS and outlook.harm(foe, {1: 1.0}) < 0:
        reason = f"Play {card.title()}: {foe.name} is the last enemy, and its fall would be a draw."
    return Choice(Choose(card), reason)


def _best_card(outlook: Outlook, ask: ChooseCard) -> tuple[CombatCard, str]:
    battle, exchange = outlook.battle, ask.exchange
    cards = playable(battle, exchange, ask.piece)
    if ask.piece == exchange.attacker:
        cards = tuple(it for it in cards if it != "inactive")
    if outlook.level == "easy":
        weights = [3 if card == "brutal" else 2 if card in ATTACKS else 1 for card in cards]
        return outlook.rng.choices(cards, weights)[0], "Hit hard and hope."
    theirs = (ask.shown,) if ask.shown else playable(battle, exchange, exchange.other(ask.piece))
    payoffs = [[_payoff(outlook, exchange, ask.piece, a, b) for b in theirs] for a in cards]
    if ask.shown:
        card = cards[payoffs.index(max(payoffs))]
        return card, f"{_counting(card)} does best against {ask.shown.title()}."
    foe = battle.pieces[exchange.other(ask.piece)]
    if foresees(foe, battle.pieces[ask.piece]):
        card, _ = max(zip(cards, payoffs, strict=True), key=lambda it: min(it[1]))
        reason = f"{foe.name} will see the card. {_counting(card)} fares best against the answer."
        return card, reason
    mix = [
        0.0 if _is_dominated(row, payoffs) else share + _WHIM / len(ATTACKS) * (card in ATTACKS)
        for card, row, share in zip(cards, payoffs, equilibrium(payoffs), strict=True)
    ]
    (n,) = outlook.rng.choices(range(len(cards)), mix)
    columns = zip(theirs, zip(*payoffs, strict=True), strict=True)
    answered = [card for card, column in columns if column[n] == max(column)]
    return cards[n], _why(cards[n], answered, len(theirs))


def _is_dominated(row: list[float], payoffs: list[list[float]]) -> bool:
    """Whether some other card does better against every reply, so that it is no use as a bluff."""
    return any(all(a > b for a, b in zip(other, row, strict=True)) for other in payoffs)


def _counting(card: CombatCard) -> str:
    """The card's name, after what is counted for it beyond the table of average damage."""
    counted = "the action point that it saves" if card == "inactive" else "kills as well as wounds"
    return f"Counting {counted}, {card.title()}"


def _why(card: CombatCard, answered: list[CombatCard], among: int) -> str:
    """`answered` are those of the enemy's cards against which this one does best."""
    name = _counting(card)
    if len(answered) == among:
        return f"{name} does best whatever the enemy plays."
    if answered:
        those = listed([it.title() for it in answered], "or")
        return f"{name} does best against {those}. Vary your cards, so as not to be guessed."
    return f"{card.title()} is a hedge here. Vary your cards, so as not to be guessed."


def _payoff(
    outlook: Outlook, exchange: Exchange, piece: PieceId, card: CombatCard, against: CombatCard
) -> float:
    battle, other = outlook.battle, exchange.other(piece)
    odds = forecast(battle, exchange, piece, card, against)
    theirs = _loss(outlook, exchange, other, against, odds.dealt)
    return theirs - _loss(outlook, exchange, piece, card, odds.taken)


def _loss(
    outlook: Outlook,
    exchange: Exchange,
    piece: PieceId,
    card: CombatCard,
    damage: Mapping[int, float],
) -> float:
    """In life and in action points. Those that it saves are lost all the same if it dies."""
    before = after = outlook.battle.pieces[piece]
    if card != "inactive" and not plays_free(outlook.battle, exchange, piece):
        after = replace(before, ap=max(before.ap - 1, 0))
    lives = 1 - sum(chance for dealt, chance in damage.items() if dealt >= before.life)
    spent = _ap_worth(outlook, before) - lives * _ap_worth(outlook, after)
    return outlook.harm(before, damage) + spent


def _ap_worth(outlook: Outlook, miniature: Miniature) -> float:
    """Action points are dear to one that could still break away and score with them. One that is
    kept for a reaction only saves wounds, which matter less as the game runs out."""
    if outlook.level == "hard":
        scoring = outlook.from_combat(miniature)
    else:
        scoring = 0.0 if miniature.activated else _SCORING * max(miniature.ap - 1, 0)
    return WATCH * min(outlook.stakes, 1.0) * miniature.ap + scoring


def equilibrium(payoffs: list[list[float]]) -> list[float]:
    """The row player's mix in a zero-sum game, by regret matching."""
    columns = list(zip(*payoffs, strict=True))
    own, theirs, mean = [0.0] * len(payoffs), [0.0] * len(columns), [0.0] * len(payoffs)
    for weight in range(1, _ROUNDS + 1):
        own = _regret(own, [_dot(row, _shares(theirs)) for row in payoffs])
        mix = _shares(own)
        theirs = _regret(theirs, [-_dot(column, mix) for column in columns])
        mean = [total + weight * share for total, share in zip(mean, mix, strict=True)]
    return _shares(mean)


def _regret(regrets: list[float], values: list[float]) -> list[float]:
    played = _dot(values, _shares(regrets))
    return [max(it + value - played, 0.0) for it, value in zip(regrets, values, strict=True)]


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [it / total if total else 1 / len(weights) for it in weights]


def _dot(values: list[float] | tuple[float, ...], shares: list[float]) -> float:
    return sum(map(float.__mul__, shares, values))
