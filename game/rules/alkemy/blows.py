"""The five combat cards: which may be played, and the rolls that they give."""

from typing import Literal, TypeAlias, get_args

from game.board.measure import touching
from game.engine.dice import Modifier
from game.engine.records import PieceId, Record, RuleId
from game.rules.alkemy import skills
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.dice import Blow, Throw
from game.rules.alkemy.miniatures import Miniature

CombatCard: TypeAlias = Literal["quick", "normal", "brutal", "parry", "inactive"]
CARDS: tuple[CombatCard, ...] = get_args(CombatCard)
ATTACKS: tuple[CombatCard, ...] = CARDS[:3]
DEFENCES: tuple[CombatCard, ...] = CARDS[3:]
BEATS: dict[CombatCard, CombatCard] = {"quick": "normal", "normal": "brutal", "brutal": "quick"}
COUNTER_MARGIN = 3

RULE = "alkemy.combat-cards"
_SWIFTNESS = {"quick": Modifier(1, "Quick", RULE), "brutal": Modifier(-1, "Brutal", RULE)}
_WEIGHT = {"quick": Modifier(-1, "Quick", RULE), "brutal": Modifier(1, "Brutal", RULE)}


class Exchange(Record, frozen=True):
    """One round of close combat. The attacker is whoever began it, whatever card it plays."""

    attacker: PieceId
    defender: PieceId
    opening: Literal["fight", "charge", "engage", "command"] = "fight"
    """The attacker's card is free in all but a plain fight."""

    def other(self, piece: PieceId) -> PieceId:
        return self.defender if piece == self.attacker else self.attacker

    def is_charging(self, piece: PieceId) -> bool:
        return piece == self.attacker and self.opening == "charge"


def plays_free(battle: Battle, exchange: Exchange, piece: PieceId) -> bool:
    if piece == exchange.attacker:
        return exchange.opening != "fight"
    return skills.forewarned(battle, battle.pieces[piece])


def held_off(miniature: Miniature, foe: Miniature) -> bool:
    """Whether it is held at Reach, with no Reach of its own."""
    return not miniature.has("reach") and not touching(miniature, foe)


def can_strike(miniature: Miniature, foe: Miniature) -> bool:
    return not (miniature.down or miniature.stumbled or held_off(miniature, foe))


def playable(battle: Battle, exchange: Exchange, piece: PieceId) -> tuple[CombatCard, ...]:
    own, foe = battle.pieces[piece], battle.pieces[exchange.other(piece)]
    if own.down or not (own.ap or plays_free(battle, exchange, piece)):
        return ("inactive",)
    if not can_strike(own, foe):
        return DEFENCES
    driven = own.seat == battle.state.seat and skills.hears_drum(battle, own)
    return ATTACKS if driven or exchange.is_charging(piece) else CARDS


def barred_by(battle: Battle, exchange: Exchange, piece: PieceId) -> tuple[RuleId, str]:
    """The rule that narrows this miniature's choice of cards, and the sentence for it."""
    own, foe = battle.pieces[piece], battle.pieces[exchange.other(piece)]
    if own.stumbled:
        return "alkemy.charge", f"{own.name}'s charge fell short, so it plays no attack card."
    if held_off(own, foe):
        return "alkemy.reach", f"{own.name} is held at Reach and cannot attack."
    if exchange.is_charging(piece):
        return "alkemy.charge", "A charger must play an attack card."
    return "alkemy.drum", f"The drum drives {own.name} to play an attack card."


def reflexes(miniature: Miniature, card: CombatCard) -> Throw:
    swiftness = _SWIFTNESS.get(card)
    return skills.reflexes_throw(miniature, *([swiftness] if swiftness else []))


def attack(
    battle: Battle,
    striker: Miniature,
    target: Miniature,
    cards: tuple[CombatCard, CombatCard],
    charging: bool = False,
) -> Blow:
    """The blow of the first of `cards` against the second. Against a Parry it has no difficulty."""
    card, against = cards
    extras = []
    if BEATS[card] == against:
        extras.append(Modifier(1, f"{card.title()} against {against.title()}", RULE))
    if charging:
        extras.append(Modifier(1, "Charge", "alkemy.charge"))
    elif skills.hears_drum(battle, striker):
        extras.append(Modifier(1, "Drum", "alkemy.drum"))
    difficulty = None if against == "parry" else target.defence
    throw = Throw(striker.colour, _combat(striker), tuple(extras), difficulty, "Defence")
    return _blow(battle, striker, target, throw, _WEIGHT.get(card))


def free_attack(
    battle: Battle, striker: Miniature, target: Miniature, shift: Modifier | None = None
) -> Blow:
    """Plain Combat against Defence."""
    throw = Throw(striker.colour, _combat(striker), (), target.defence, "Defence")
    return _blow(battle, striker, target, throw, shift)


def parry(miniature: Miniature) -> Throw:
    return Throw(miniature.colour, _combat(miniature), (Modifier(1, "Parry", "alkemy.parry"),))


def _combat(miniature: Miniature) -> tuple[Modifier, ...]:
    return (Modifier(miniature.profile.combat, "Combat", "alkemy.dice"),)


def _blow(
    battle: Battle, striker: Miniature, target: Miniature, throw: Throw, shift: Modifier | None
) -> Blow:
    shifts = tuple(it for it in (shift, skills.WIND if striker.winded else None) if it is not None)
    return Blow(throw, striker.profile.damage, shifts, skills.tough(battle, target))
