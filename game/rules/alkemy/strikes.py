"""The rolls of close combat: who strikes first, the blows, the parry and the free attacks."""

from typing import ClassVar

from msgspec.structs import replace

from game.engine.dice import Modifier, Roll
from game.engine.records import PieceId
from game.engine.wording import signed, upper_first
from game.rules.alkemy import blows, odds
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.blows import CombatCard, Exchange
from game.rules.alkemy.damage import Wound, backfires, telling
from game.rules.alkemy.dice import Blow, Faces, Throw
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.rolls import Opposed, Rolling, working


def blow_working(blow: Blow, kept: Faces) -> str:
    """A blow's second line: the roll, then the column and what moved it."""
    line = working(blow.throw, kept)
    return f"{line}; {_column(blow, kept)}" if blow.damage(kept) else line


def _column(blow: Blow, kept: Faces) -> str:
    shifts = "".join(f", {it.reason} {signed(it.value)}" for it in blow.shifts)
    return f"column {blow.column(kept)}{shifts}" + (f"; Tough {blow.tough}" if blow.tough else "")


class Hitting(Rolling, frozen=True, kw_only=True):
    """A roll against Defence, whose kept symbols set the damage."""

    def blow(self, battle: Battle) -> Blow:
        raise NotImplementedError

    def throw(self, battle: Battle) -> Throw:
        return self.blow(battle).throw

    def worth(self, battle: Battle, kept: Faces) -> float:
        return telling(battle, self.victim(battle), self.damage(battle, kept))

    def risk(self, battle: Battle, kept: Faces) -> float:
        striker = battle.pieces[self.piece]
        return float(backfires(battle, striker, self.victim(battle), self.damage(battle, kept)))

    def damage(self, battle: Battle, kept: Faces) -> int:
        return self.blow(battle).damage(kept)


class Striking(Hitting, frozen=True, kw_only=True):
    target: PieceId

    verbs: ClassVar[tuple[str, str]] = ("hits", "misses")

    def victim(self, battle: Battle) -> Miniature:
        return battle.pieces[self.target]

    def is_due(self, battle: Battle) -> bool:
        return battle.stands(self.piece, self.target)

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        blow = self.blow(battle)
        striker = battle.change(self.piece, has_struck=True)
        battle.tell(
            self.rule,
            f"{striker.name} {self.verbs[not roll]} {battle.pieces[self.target].name}",
            roll,
            piece=self.piece,
            target=self.target,
            cue="blow",
            detail=blow_working(blow, kept),
        )
        if roll:
            self.land(battle, blow.damage(kept))

    def land(self, battle: Battle, damage: int) -> None:
        battle.then(Wound(self.target, damage, self.piece))


class Attack(Striking, frozen=True, kw_only=True, tag="alkemy.attack"):
    cards: tuple[CombatCard, CombatCard]
    charging: bool = False

    rule = "alkemy.attack"

    def blow(self, battle: Battle) -> Blow:
        striker, target = battle.pieces[self.piece], battle.pieces[self.target]
        return blows.attack(battle, striker, target, self.cards, self.charging)

    def land(self, battle: Battle, damage: int) -> None:
        _hit_with_card(battle, self.piece, self.target, damage)


def _hit_with_card(battle: Battle, striker: PieceId, target: PieceId, damage: int) -> None:
    if battle.pieces[striker].has("follow-up"):
        battle.then(FollowUp(piece=striker, target=target))
    battle.then(Wound(target, damage, striker))


class FreeStrike(Striking, frozen=True, kw_only=True):
    shift: ClassVar[Modifier | None] = None

    def blow(self, battle: Battle) -> Blow:
        striker, target = battle.pieces[self.piece], battle.pieces[self.target]
        return blows.free_attack(battle, striker, target, self.shift)


class FollowUp(FreeStrike, frozen=True, kw_only=True, tag="alkemy.follow-up"):
    rule = "alkemy.follow-up"
    verbs = ("follows up and hits", "follows up but misses")
    shift = Modifier(-1, "Follow-up", "alkemy.follow-up")


class Counter(FreeStrike, frozen=True, kw_only=True, tag="alkemy.counter"):
    rule = "alkemy.counter"
    verbs = ("counters and hits", "counters but misses")


class PartingBlow(FreeStrike, frozen=True, kw_only=True, tag="alkemy.parting-blow"):
    rule = "alkemy.parting-blow"
    verbs = ("lands a parting blow on", "swings at and misses")
    shift = Modifier(-1, "Parting blow", "alkemy.parting-blow")


class Clash(Opposed, frozen=True, kw_only=True, tag="alkemy.clash"):
    """Attack against attack: Reflexes say who strikes first."""

    exchange: Exchange
    cards: dict[PieceId, CombatCard]

    rule = "alkemy.reflexes"
    testing = "Reflexes"

    def throw_of(self, battle: Battle, piece: PieceId) -> Throw:
        return blows.reflexes(battle.pieces[piece], self.cards[piece])

    def settle(self, battle: Battle, winner: PieceId, margin: int) -> None:
        order = (winner, self.exchange.other(winner))
        battle.then(*(attack_step(self.exchange, self.cards, piece) for piece in order))


def attack_step(exchange: Exchange, cards: dict[PieceId, CombatCard], piece: PieceId) -> Attack:
    target = exchange.other(piece)
    played = (cards[piece], cards[target])
    return Attack(piece=piece, target=target, cards=played, charging=exchange.is_charging(piece))


class Parrying(Opposed, frozen=True, kw_only=True, tag="alkemy.parrying"):
    """Attack against Parry: Combat against Combat, the striker rolling and keeping first."""

    striker: PieceId
    card: CombatCard
    charging: bool = False

    rule = "alkemy.parry"
    testing = "Combat"

    def blow(self, battle: Battle) -> Blow:
        parrier = battle.pieces[self.piece if self.first else self.rival]
        cards = (self.card, blows.DEFENCES[0])
        return blows.attack(battle, battle.pieces[self.striker], parrier, cards, self.charging)

    def throw_of(self, battle: Battle, piece: PieceId) -> Throw:
        if piece == self.striker:
            return self.blow(battle).throw
        return blows.parry(battle.pieces[piece])

    def victim(self, battle: Battle) -> Miniature:
        return battle.pieces[self.rival]

    def worth(self, battle: Battle, kept: Faces) -> float:
        chance, rival = super().worth(battle, kept), battle.pieces[self.rival]
        if not self.first:
            return chance * telling(battle, rival, self.damage(battle, kept))
        margin = self.throw(battle).total(kept) - self.blow(battle).throw.total(self.first)
        return chance * (2 if _counters(battle.pieces[self.piece], rival, margin) else 1)

    def merits(self, battle: Battle, kept: Faces) -> tuple[float, ...]:
        """The striker's: to win, to wound, and not to be countered."""
        if self.first:
            return super().merits(battle, kept)
        striker, parrier = battle.pieces[self.piece], battle.pieces[self.rival]
        chance = super().worth(battle, kept)
        dealt = telling(battle, parrier, self.damage(battle, kept)) if chance else 0
        rout = self.throw(battle).total(kept) + blows.COUNTER_MARGIN
        routed = odds.success(replace(blows.parry(parrier), difficulty=rout))
        return chance, dealt, 0 if blows.held_off(parrier, striker) else -routed

    def risk(self, battle: Battle, kept: Faces) -> float:
        own, rival = battle.pieces[self.piece], battle.pieces[self.rival]
        unwelcome = backfires(battle, own, rival, self.damage(battle, kept))
        return super().worth(battle, kept) if unwelcome else 0.0

    def damage(self, battle: Battle, kept: Faces) -> int:
        return 0 if self.first else self.blow(battle).damage(kept)

    def settle(self, battle: Battle, winner: PieceId, margin: int) -> None:
        blow = self.blow(battle)
        striker = battle.change(self.striker, has_struck=True)
        parrier = battle.change(self.piece, has_struck=True)
        hit = winner == striker.id
        text = f"{striker.name} breaks through" if hit else f"{parrier.name} turns the blow aside"
        detail = upper_first(_column(blow, self.first)) if hit else ""
        battle.tell(self.rule, text, piece=striker.id, target=parrier.id, cue="blow", detail=detail)
        if hit:
            _hit_with_card(battle, striker.id, parrier.id, blow.damage(self.first))
        elif _counters(parrier, striker, margin):
            battle.then(Counter(piece=parrier.id, target=striker.id))


def _counters(parrier: Miniature, striker: Miniature, margin: int) -> bool:
    return margin >= blows.COUNTER_MARGIN and not blows.held_off(parrier, striker)
