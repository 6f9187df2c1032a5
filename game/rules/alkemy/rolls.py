"""Rolling: the throw, a re-roll under Uchronia, the choice of dice to keep, and opposed rolls."""

from functools import cache
from operator import ge
from typing import ClassVar, Self

from msgspec.structs import replace

from game.engine.actions import Action, Decision, Done, Option
from game.engine.dice import Dice, Roll
from game.engine.records import PieceId, RuleId
from game.engine.steps import Ask
from game.engine.wording import percent
from game.rules.alkemy import odds
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.damage import kills_by_thorns
from game.rules.alkemy.dice import NUMBERS, Faces, Throw, picked, spell
from game.rules.alkemy.miniatures import Miniature

_STAND = Option("Let the dice stand", Done())
_THORNS = " and death by thorns"


class Keep(Action, frozen=True, tag="alkemy.keep"):
    dice: tuple[int, ...]
    """Positions among the dice thrown, in rising order."""


class Reroll(Action, frozen=True, tag="alkemy.reroll"):
    die: int


class Rolling(Ask[Battle], frozen=True, kw_only=True):
    """A miniature's roll. It asks only if there is a die to re-roll or a pair worth choosing,
    and is told as one event once the dice are final."""

    piece: PieceId
    faces: Faces = ()
    """Empty until the dice are thrown."""
    rerolled: Faces = ()
    keeping: bool = False
    """Whether the question is which dice to keep, rather than which to re-roll."""

    rule: ClassVar[RuleId]

    def throw(self, battle: Battle) -> Throw:
        raise NotImplementedError

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        """Tell the roll, and push what follows from it."""
        raise NotImplementedError

    def is_due(self, battle: Battle) -> bool:
        return battle.stands(self.piece)

    def worth(self, battle: Battle, kept: Faces) -> float:
        """How good these dice are for the one who rolled them; 0 if they achieve nothing."""
        return float(self.throw(battle).succeeds(kept))

    def merits(self, battle: Battle, kept: Faces) -> tuple[float, ...]:
        """Each thing that a player may want more of, where `worth` has to weigh them for it."""
        return (self.worth(battle, kept),)

    def risk(self, battle: Battle, kept: Faces) -> float:
        """The chance that these dice land a hit which their player may prefer to miss."""
        return 0.0

    def is_needless(self, battle: Battle) -> bool:
        """Whether what it is rolled for will happen whatever the dice."""
        return False

    def victim(self, battle: Battle) -> Miniature:
        """Whom the dice would harm, if they deal any damage."""
        raise NotImplementedError

    def damage(self, battle: Battle, kept: Faces) -> int:
        """What these dice would deal. Pairs that deal the same are not a choice."""
        return 0

    def forced(self, battle: Battle) -> Action | None:
        return None if self.faces else Done()

    def decision(self, battle: Battle) -> Decision:
        roller = battle.pieces[self.piece]
        rolled = f"{roller.name} rolled {spell(self.throw(battle).colour, self.faces)}."
        if self.keeping:
            rule, prompt, options = "alkemy.bonus-dice", "Keep two dice.", self._keeps(battle)
        else:
            # An older save may wait at a re-roll that would no longer be offered.
            rule, prompt = "alkemy.uchronia", "Re-roll a die?"
            offered = self._rerolls(battle) or (_STAND,)
            options = tuple(replace(it, hint=self._at_stake(battle, it)) for it in offered)
        return Decision(
            roller.seat,
            rule,
            f"{rolled} {prompt}",
            options=options,
            pieces=(self.piece,),
            reaction=roller.seat != battle.state.seat,
        )

    def check(self, battle: Battle, action: Action) -> None:
        match action:
            case Keep(dice) if self.keeping and dice in self.throw(battle).keepable(self.faces):
                return
            case Reroll(die) if not self.keeping and die in range(len(self.faces)):
                return
        super().check(battle, action)

    def answer(self, battle: Battle, action: Action) -> None:
        match action:
            case Keep(dice):
                self._settle(battle, dice)
            case Reroll(die):
                self._reroll(battle, die)._keep(battle)
            case _ if self.faces:
                self._keep(battle)
            case _ if self.is_due(battle):
                thrown = replace(self, faces=self._cast(battle, self.throw(battle).dice))
                if battle.pieces[self.piece].uchronia and thrown._rerolls(battle):
                    battle.then(thrown)
                else:
                    thrown._keep(battle)

    def _cast(self, battle: Battle, dice: Dice) -> Faces:
        numbers = NUMBERS[self.throw(battle).colour]
        return tuple(numbers[side - 1] for side in battle.throw(self.rule, dice))

    def _reroll(self, battle: Battle, die: int) -> Self:
        roller = battle.pieces[self.piece]
        battle.change(self.piece, uchronia="" if roller.uchronia == "once" else "this-turn")
        battle.tell("alkemy.uchronia", f"{roller.name} re-rolls a die", piece=self.piece)
        (number,) = self._cast(battle, Dice(1, 6))
        return replace(self, faces=_with(self.faces, die, number), rerolled=self.faces)

    def _rerolls(self, battle: Battle) -> tuple[Option, ...]:
        """Nothing unless a re-roll could in some way beat each pair that is in hand. It comes
        first when the dice are poor, as is a hit that would kill the striker alone."""
        throw = self.throw(battle)

        @cache
        def worth(kept: Faces) -> float:
            in_vain = self._dies_in_vain(battle, self.damage(battle, kept))
            return -self.risk(battle, kept) if in_vain else self.worth(battle, kept)

        @cache
        def merits(kept: Faces) -> tuple[float, ...]:
            return *self.merits(battle, kept), -self.risk(battle, kept)

        def pairs(faces: Faces) -> list[Faces]:
            return [picked(faces, it) for it in throw.keepable(faces)]

        def is_matched(kept: Faces) -> bool:
            return any(all(map(ge, merits(it), merits(kept))) for it in held)

        held = pairs(self.faces)
        now, means = max(map(worth, held)), {}
        for die in sorted(map(self.faces.index, set(self.faces))):
            after = [pairs(_with(self.faces, die, number)) for number in NUMBERS[throw.colour]]
            if not all(is_matched(kept) for hand in after for kept in hand):
                means[die] = sum(max(map(worth, hand)) for hand in after) / len(after)
        if not means:
            return ()
        rerolls = [
            Option(f"Re-roll the {self.faces[die]}", Reroll(die))
            for die in sorted(means, key=lambda die: -means[die])
        ]
        plentiful = battle.pieces[self.piece].uchronia == "this-turn"
        advised = max(means.values()) > now and (plentiful or now <= 0.5)
        advised &= plentiful or not self.is_needless(battle)
        return (*rerolls, _STAND) if advised else (_STAND, *rerolls)

    def is_suicidal(self, battle: Battle) -> bool:
        """Whether the best of the dice in hand would kill the striker alone."""
        return self._dies_in_vain(battle, self.damage(battle, self._best_in_hand(battle)))

    def _best_in_hand(self, battle: Battle) -> Faces:
        return picked(self.faces, self._choices(battle)[0])

    def _at_stake(self, battle: Battle, option: Option) -> str:
        """What the dice do as they stand, or a re-roll's odds, if there is a number to make."""
        throw = self.throw(battle)
        if throw.difficulty is None:
            return ""
        if isinstance(action := option.action, Reroll):
            hands = [_with(self.faces, action.die, it) for it in NUMBERS[throw.colour]]
            chance = sum(map(throw.can_succeed, hands)) / len(hands)
            return f"{option.label}: {percent(chance)} to succeed."
        kept = self._best_in_hand(battle)
        if not throw.succeeds(kept):
            return f"Stand, and {self._failing(battle, kept)}."
        if dealt := self.damage(battle, kept):
            return f"Stand, for {dealt} damage{_THORNS * self._is_fatal(battle, dealt)}."
        return "Stand, and succeed."

    def _failing(self, battle: Battle, kept: Faces) -> str:
        """What comes of dice that do not make their number."""
        return "fail"

    def _choices(self, battle: Battle) -> list[tuple[int, ...]]:
        """The best pair for each amount of damage, best first; and any that is safer still. That
        comes first if the best would cost the striker's life, and not take its victim's."""
        pairs = self.throw(battle).keepable(self.faces)
        if len(pairs) == 1:
            return pairs
        kept = {pair: picked(self.faces, pair) for pair in pairs}
        worth = {pair: self.worth(battle, kept[pair]) for pair in pairs}
        damage = {pair: self.damage(battle, kept[pair]) for pair in pairs}
        risk = {pair: self.risk(battle, kept[pair]) for pair in pairs}

        def rank(pair: tuple[int, ...]) -> tuple[float, ...]:
            return worth[pair], *self.merits(battle, kept[pair]), damage[pair], sum(kept[pair])

        pairs.sort(key=rank, reverse=True)
        best: dict[int, tuple[int, ...]] = {}
        for pair in [pair for pair in pairs if worth[pair] > 0] or pairs[:1]:
            best.setdefault(damage[pair], pair)
        choices = list(best.values())
        safest = min((*choices, *pairs), key=risk.__getitem__)
        in_vain = self._dies_in_vain(battle, damage[choices[0]])
        return list(dict.fromkeys((safest, *choices) if in_vain else (*choices, safest)))

    def _dies_in_vain(self, battle: Battle, dealt: int) -> bool:
        return self._is_fatal(battle, dealt) and dealt < self.victim(battle).life

    def _is_fatal(self, battle: Battle, dealt: int) -> bool:
        return dealt > 0 and kills_by_thorns(
            battle, battle.pieces[self.piece], self.victim(battle), dealt
        )

    def _keeps(self, battle: Battle) -> tuple[Option, ...]:
        throw, options = self.throw(battle), []
        for pair in self._choices(battle):
            kept = picked(self.faces, pair)
            hint = f"Totals {throw.total(kept)}, for {(dealt := self.damage(battle, kept))} damage"
            hint += _THORNS * self._is_fatal(battle, dealt)
            hint += ", unless parried." if throw.difficulty is None else "."
            options.append(Option(f"Keep {spell(throw.colour, kept)}", Keep(pair), hint))
        return tuple(options)

    def _keep(self, battle: Battle) -> None:
        best, *others = self._choices(battle)
        if others:
            battle.then(replace(self, keeping=True))
        else:
            self._settle(battle, best)

    def _settle(self, battle: Battle, positions: tuple[int, ...]) -> None:
        throw, kept = self.throw(battle), picked(self.faces, positions)
        chance = None if throw.difficulty is None else odds.success(throw)
        first = None
        if self.rerolled and chance is not None:
            first = throw.can_succeed(self.rerolled), chance
        roll = Roll(
            throw.dice,
            self.faces,
            throw.succeeds(kept),
            throw.target,
            None if self.rerolled else chance,
            self.rerolled,
            tuple(i for i in range(len(self.faces)) if i not in positions),
            first,
        )
        self.resolve(battle, roll, kept)


def _with(faces: Faces, die: int, number: int) -> Faces:
    return (*faces[:die], number, *faces[die + 1 :])


def working(throw: Throw, kept: Faces) -> str:
    """A roll's second line: "4 axe, 6 mace + Combat 5 = 15 against Defence 10"."""
    line = spell(throw.colour, kept) + "".join(f" + {it.reason} {it.value}" for it in throw.adds)
    line += f" = {throw.total(kept)}"
    if throw.difficulty is not None:
        line += f", needing {throw.difficulty} ({throw.against})"
    extras = (f"{'bonus' if it.value > 0 else 'penalty'} die: {it.reason}" for it in throw.extras)
    return "; ".join((line, *extras))


class Opposed(Rolling, frozen=True, kw_only=True):
    """`piece` rolls, then the step comes round again for `rival`, with the two changing places."""

    rival: PieceId
    first: Faces = ()
    """The dice that the rival kept, once it has rolled."""

    testing: ClassVar[str]

    def throw_of(self, battle: Battle, piece: PieceId) -> Throw:
        raise NotImplementedError

    def settle(self, battle: Battle, winner: PieceId, margin: int) -> None:
        """Called on the second roll, so `rival` is the one that rolled first."""
        raise NotImplementedError

    def is_due(self, battle: Battle) -> bool:
        return battle.stands(self.piece, self.rival)

    def throw(self, battle: Battle) -> Throw:
        own = self.throw_of(battle, self.piece)
        if not self.first:
            return own
        rival = self.throw_of(battle, self.rival)
        total = rival.total(self.first)
        against = f"{battle.pieces[self.rival].name}'s {total}"
        return replace(own, difficulty=total + (own.value <= rival.value), against=against)

    def worth(self, battle: Battle, kept: Faces) -> float:
        own = self.throw(battle)
        if self.first:
            return 0.5 if self._is_dead_heat(battle, kept) else float(own.succeeds(kept))
        return odds.beats(own.total(kept), own, self.throw_of(battle, self.rival))

    def _failing(self, battle: Battle, kept: Faces) -> str:
        return "tie" if self._is_dead_heat(battle, kept) else "fail"

    def _is_dead_heat(self, battle: Battle, kept: Faces) -> bool:
        own, rival = self.throw_of(battle, self.piece), self.throw_of(battle, self.rival)
        return own.value == rival.value and own.total(kept) == rival.total(self.first)

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        own, rival = self.throw(battle), self.throw_of(battle, self.rival)
        text = f"{battle.pieces[self.piece].name} rolls {own.total(kept)} for {self.testing}"
        margin = own.total(kept) - rival.total(self.first)
        dead_heat = self._is_dead_heat(battle, kept)
        if self.first:
            text += " and ties" if dead_heat else " and wins" if roll else " and loses"
        battle.tell(
            self.rule, text, roll, piece=self.piece, target=self.rival, detail=working(own, kept)
        )
        if self.first and not dead_heat:
            self.settle(battle, self.piece if roll else self.rival, abs(margin))
        else:
            fresh = replace(self, faces=(), rerolled=(), keeping=False)
            first = () if self.first else kept
            battle.then(replace(fresh, piece=self.rival, rival=self.piece, first=first))
