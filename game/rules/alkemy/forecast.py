"""The exact odds of a whole exchange. Re-rolls, Empathy, thorns and feints are left out."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.engine.records import PieceId
from game.rules.alkemy import blows, odds
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.blows import ATTACKS, CombatCard, Exchange
from game.rules.alkemy.damage import telling
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.strikes import FollowUp

Chances: TypeAlias = Mapping[int, float]
_Outcomes: TypeAlias = Iterator[tuple[int, int, float]]
"""Damage to the second of two miniatures, damage to the first, and the chance of both."""


class Forecast(Struct, frozen=True):
    """The chance of each amount of damage, up to the life that is left."""

    dealt: Chances
    taken: Chances


def forecast(
    battle: Battle, exchange: Exchange, piece: PieceId, card: CombatCard, against: CombatCard
) -> Forecast:
    """How an exchange goes for one of the two, if it plays `card` and the other `against`."""
    own, foe = battle.pieces[piece], battle.pieces[exchange.other(piece)]
    first = float(card in ATTACKS)
    if card in ATTACKS and against in ATTACKS:
        first = odds.opposed(blows.reflexes(own, card), blows.reflexes(foe, against))
    elif card not in ATTACKS and against not in ATTACKS:
        return Forecast({0: 1.0}, {0: 1.0})
    dealt: dict[int, float] = {}
    taken: dict[int, float] = {}
    for share, pair, cards, (given, received) in (
        (first, (own, foe), (card, against), (dealt, taken)),
        (1 - first, (foe, own), (against, card), (taken, dealt)),
    ):
        for out, back, chance in _leading(battle, exchange, *pair, cards) if share else ():
            given[out] = given.get(out, 0.0) + share * chance
            received[back] = received.get(back, 0.0) + share * chance
    return Forecast(dict(sorted(dealt.items())), dict(sorted(taken.items())))


def _leading(
    battle: Battle,
    exchange: Exchange,
    striker: Miniature,
    target: Miniature,
    cards: tuple[CombatCard, CombatCard],
) -> _Outcomes:
    blow = blows.attack(battle, striker, target, cards, exchange.is_charging(striker.id))
    if cards[1] == "parry":
        enough = telling(battle, target, target.life + 1)
        through, routed = odds.parried(blow, blows.parry(target), blows.COUNTER_MARGIN, enough)
        routed *= not blows.held_off(target, striker)
        for out, chance in _followed_up(battle, striker, target, through).items():
            yield out, 0, chance - routed * (not out)
        for back, chance in odds.damage(blows.free_attack(battle, target, striker)).items():
            yield 0, min(back, striker.life), chance * routed
        return
    replies: dict[str, Chances] = {}
    for out, chance in _followed_up(battle, striker, target, odds.damage(blow)).items():
        if out == target.life or cards[1] not in ATTACKS:
            yield out, 0, chance
            continue
        if (colour := target.colour_after(out)) not in replies:
            hurt = replace(target, damage=target.damage + out)
            after, charging = _with(battle, hurt), exchange.is_charging(hurt.id)
            reply = blows.attack(after, hurt, striker, (cards[1], cards[0]), charging)
            replies[colour] = _followed_up(after, hurt, striker, odds.damage(reply))
        yield from ((out, back, chance * also) for back, also in replies[colour].items())


def _with(battle: Battle, hurt: Miniature) -> Battle:
    """The battle once a miniature is wounded, where that may end its Prayer or still its Drum."""
    if not (hurt.prayer or hurt.has("drum")):
        return battle
    after = battle.imagined()
    after.change(hurt.id, damage=hurt.damage, prayer=0.0)
    return after


def _followed_up(battle: Battle, striker: Miniature, target: Miniature, hits: Chances) -> Chances:
    more: Chances = {0: 1.0}
    if striker.has("follow-up"):
        more = odds.damage(
            blows.free_attack(_with(battle, target), striker, target, FollowUp.shift)
        )
    life = target.life
    totals: dict[int, float] = {}
    for dealt, chance in hits.items():
        for extra, also in more.items() if dealt else ((0, 1.0),):
            total = min(life, dealt + extra)
            totals[total] = totals.get(total, 0.0) + chance * also
    return totals
