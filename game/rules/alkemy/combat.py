"""An exchange of close combat: the cards chosen in secret, turned over, paid for and played."""

from random import Random
from typing import cast

from msgspec.structs import replace

from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.engine.state import Secret
from game.engine.steps import Ask, Step
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.blows import (
    ATTACKS,
    CARDS,
    COUNTER_MARGIN,
    RULE,
    CombatCard,
    Exchange,
    barred_by,
    held_off,
    playable,
    plays_free,
)
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.orders import Order, enemy_of
from game.rules.alkemy.strikes import Clash, Parrying, attack_step

FACE_DOWN = "combat-card"
"""The key in `state.secrets` of the card laid first."""
HINTS: dict[CombatCard, str] = {
    "quick": "Likely to strike first, for less damage. Bonus die against Normal.",
    "normal": "An even blow. Bonus die against Brutal.",
    "brutal": "Likely to strike last, for more damage. Bonus die against Quick.",
    "parry": "Roll Combat with a bonus die against the attack.",
    "inactive": "Do nothing, and keep the action point.",
}


class Fight(Order, frozen=True, tag="alkemy.fight"):
    target: PieceId

    pays_later = True

    def check(self, battle: Battle, miniature: Miniature) -> None:
        target = enemy_of(battle, miniature, self.target, "alkemy.fight")
        if target.id not in miniature.foes:
            raise Refusal("alkemy.fight", f"{miniature.name} is not in combat with {target.name}.")

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle]:
        text = f"{miniature.name} fights {battle.pieces[self.target].name}"
        battle.tell("alkemy.fight", text, piece=self.piece, target=self.target)
        opening = Exchange(self.piece, self.target)
        return Begin(opening if miniature.active else replace(opening, opening="command"))


class Begin(Step[Battle], frozen=True, tag="alkemy.exchange"):
    """The attacker lays its card first, unless the defender's can be known before it chooses."""

    exchange: Exchange

    def run(self, battle: Battle) -> None:
        attacker = battle.pieces[self.exchange.attacker]
        defender = battle.pieces[self.exchange.defender]
        if defender.id in attacker.foes:
            fixed = len(playable(battle, self.exchange, defender.id)) == 1
            first = defender if fixed or foresees(attacker, defender) else attacker
            battle.then(ChooseCard(self.exchange, first.id))
        elif battle.finds(attacker.id, defender.id):
            text = f"{attacker.name} loses its blow, since {defender.name} is out of its reach"
            battle.tell("alkemy.shared-card", text, piece=attacker.id)


def _hint(card: CombatCard, own: Miniature, foe: Miniature) -> str:
    if card != "parry":
        return HINTS[card]
    if held_off(own, foe):
        return f"{HINTS[card]} Held at Reach, it cannot counter."
    return f"{HINTS[card]} Win by {COUNTER_MARGIN} to counter."


def foresees(miniature: Miniature, foe: Miniature) -> bool:
    return miniature.has("prescience") and not foe.has("prescience")


class ChooseCard(Ask[Battle], frozen=True, tag="alkemy.choose-card"):
    exchange: Exchange
    piece: PieceId
    second: bool = False
    shown: CombatCard | None = None
    """The other's card, if it lies face up: it was the only one possible, or was foreseen."""

    def decision(self, battle: Battle) -> Decision:
        own, foe = battle.pieces[self.piece], battle.pieces[self.exchange.other(self.piece)]
        cards = playable(battle, self.exchange, self.piece)
        prompt = f"Choose {own.name}'s combat card against {foe.name}"
        if self.shown:
            prompt += f", who plays {self.shown.title()}"
        elif foresees(foe, own):
            prompt += ", who will see it before choosing"
        return Decision(
            own.seat,
            RULE,
            f"{prompt}.",
            options=tuple(
                Option(card.title(), Choose(card), _hint(card, own, foe)) for card in cards
            ),
            pieces=(own.id, foe.id),
            secret=len(cards) > 1 and not self.shown and not foresees(foe, own),
            reaction=own.seat != battle.state.seat,
        )

    def check(self, battle: Battle, action: Action) -> None:
        if not isinstance(action, Choose) or action.option not in CARDS:
            super().check(battle, action)
        elif action.option not in playable(battle, self.exchange, self.piece):
            raise Refusal(*barred_by(battle, self.exchange, self.piece))

    def answer(self, battle: Battle, action: Action) -> None:
        card = cast("CombatCard", cast("Choose", action).option)
        own, foe = battle.pieces[self.piece], battle.pieces[self.exchange.other(self.piece)]
        if self.second:
            self._turn_over(battle, card)
        elif self.decision(battle).secret:
            battle.state.secrets[FACE_DOWN] = Secret(card, (own.seat,))
            battle.tell(RULE, f"{own.name} lays a combat card face down", piece=own.id)
            battle.then(ChooseCard(self.exchange, foe.id, second=True))
        else:
            if foresees(foe, own):
                battle.seal()
                text = f"{foe.name} foresees that {own.name} will play {card.title()}"
                battle.tell("alkemy.prescience", text, piece=foe.id, target=own.id)
            battle.then(ChooseCard(self.exchange, foe.id, second=True, shown=card))

    def _turn_over(self, battle: Battle, card: CombatCard) -> None:
        exchange, other = self.exchange, self.exchange.other(self.piece)
        laid = battle.state.secrets.pop(FACE_DOWN, None)
        # A state imagined from a view may lack the card.
        hidden = cast("CombatCard", laid.value) if laid else playable(battle, exchange, other)[0]
        cards = {self.piece: card, other: self.shown or hidden}
        pair = (exchange.attacker, exchange.defender)
        battle.seal()
        battle.then(Play(exchange, cards))
        battle.tell(
            RULE,
            "; ".join(f"{battle.pieces[it].name} plays {cards[it].title()}" for it in pair),
            piece=exchange.attacker,
            target=exchange.defender,
            cue="cards",
        )
        for piece in reversed(pair):
            chose_blind = piece == other or not self.shown
            if chose_blind and _may_feint(battle, exchange, piece, cards[piece]):
                battle.then(Feint(piece))


def guess_card(battle: Battle, rng: Random) -> None:
    """Make up the face-down card, in a state imagined by a seat that cannot see it."""
    for step in battle.state.steps:
        if isinstance(step, ChooseCard) and step.second and not step.shown:
            layer = battle.pieces[step.exchange.other(step.piece)]
            card = rng.choice(playable(battle, step.exchange, layer.id))
            battle.state.secrets.setdefault(FACE_DOWN, Secret(card, (layer.seat,)))


def _may_feint(battle: Battle, exchange: Exchange, piece: PieceId, card: CombatCard) -> bool:
    return (
        battle.pieces[piece].has("feint")
        and card != "inactive"
        and "inactive" in playable(battle, exchange, piece)
    )


class Play(Step[Battle], frozen=True, tag="alkemy.play-cards"):
    """Both cards lie face up. It is the top step in the frame of the event with the cue "cards"."""

    exchange: Exchange
    cards: dict[PieceId, CombatCard]

    def run(self, battle: Battle) -> None:
        exchange, cards = self.exchange, self.cards
        pair = (exchange.attacker, exchange.defender)
        for piece in (paying := self.paying(battle)):
            battle.change(piece, ap=battle.pieces[piece].ap - 1)
        strikers = [piece for piece in pair if cards[piece] in ATTACKS]
        if len(strikers) == 2:
            battle.then(Clash(piece=pair[0], rival=pair[1], exchange=exchange, cards=cards))
        elif strikers:
            battle.then(self._one_sided(strikers[0]))
        else:
            self._stand_off(battle, paid=bool(paying))

    def paying(self, battle: Battle) -> list[PieceId]:
        """Those whose cards cost an action point."""
        acting = (it for it, card in self.cards.items() if card != "inactive")
        return [it for it in acting if not plays_free(battle, self.exchange, it)]

    def _one_sided(self, striker: PieceId) -> Step[Battle]:
        target = self.exchange.other(striker)
        if self.cards[target] == "inactive":
            return attack_step(self.exchange, self.cards, striker)
        card, charging = self.cards[striker], self.exchange.is_charging(striker)
        return Parrying(piece=striker, rival=target, striker=striker, card=card, charging=charging)

    def _stand_off(self, battle: Battle, paid: bool) -> None:
        seat = battle.state.seat
        active = next(it for it in self.cards if battle.pieces[it].seat == seat)
        if paid or self.cards[active] != "inactive":
            battle.tell(RULE, "Neither strikes a blow", piece=active)
            return
        for miniature in battle.active():
            battle.change(miniature.id, active=False)
        battle.tell(RULE, "Neither strikes a blow, and the activation ends", piece=active)


class Feint(Ask[Battle], frozen=True, tag="alkemy.feint"):
    """Asked above the `Play` whose card it may take back."""

    piece: PieceId

    def decision(self, battle: Battle) -> Decision:
        play = self._play(battle)
        own, card = battle.pieces[self.piece], play.cards[self.piece]
        against = play.cards[play.exchange.other(self.piece)]
        hold = Option(f"Keep {card.title()}", Done())
        hint = "Nothing is spent, and the activation ends." if self._ends(battle) else ""
        switch = Option("Feint: switch to Inactive", Choose("feint"), hint or HINTS["inactive"])
        wasted = card == "parry" and against not in ATTACKS and not self.ends_too_soon(battle)
        return Decision(
            own.seat,
            "alkemy.feint",
            f"{own.name}'s {card.title()} meets {against.title()}. Switch to Inactive?",
            options=(switch, hold) if wasted else (hold, switch),
            pieces=(own.id,),
            reaction=own.seat != battle.state.seat,
        )

    def ends_too_soon(self, battle: Battle) -> bool:
        """Whether switching would end an activation that the card leaves action points for."""
        paying = self._play(battle).paying(battle)
        return self._ends(battle) and any(it.ap > (it.id in paying) for it in battle.active())

    def _ends(self, battle: Battle) -> bool:
        play = self._switched(battle)
        is_idle = not play.paying(battle) and not any(it in ATTACKS for it in play.cards.values())
        return is_idle and battle.pieces[self.piece].seat == battle.state.seat

    def _play(self, battle: Battle) -> Play:
        return cast("Play", battle.state.steps[self._depth(battle)])

    def _switched(self, battle: Battle) -> Play:
        play = self._play(battle)
        return replace(play, cards=play.cards | {self.piece: "inactive"})

    def answer(self, battle: Battle, action: Action) -> None:
        if action != Done():
            battle.state.steps[self._depth(battle)] = self._switched(battle)
            text = f"{battle.pieces[self.piece].name} feints, and is Inactive after all"
            battle.tell("alkemy.feint", text, piece=self.piece)

    def _depth(self, battle: Battle) -> int:
        return max(i for i, step in enumerate(battle.state.steps) if isinstance(step, Play))
