"""Casting a formula: the cost, the range, the roll, Mastery and improvements."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from game.board.measure import gap, within
from game.engine.actions import Action, Choose, Decision, Done, Option, Pick
from game.engine.dice import Modifier, Roll
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.engine.wording import inches_against
from game.rules.alkemy import skills
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.dice import Faces, Throw
from game.rules.alkemy.formulas import FORMULAS, Formula
from game.rules.alkemy.guard import Guarded
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.orders import Order, enemy_of, friend_of
from game.rules.alkemy.profiles import FormulaId
from game.rules.alkemy.rolls import Rolling, working
from game.rules.alkemy.sight import require_sight, sees

RULE = "alkemy.cast"
STONES_PER_COMPONENT = 2
BOOST = Choose("boost")


def price(caster: Miniature, formula: Formula) -> tuple[int, int]:
    """The components paid, and the stones that stand in for those missing."""
    components = min(caster.components, formula.components)
    return components, STONES_PER_COMPONENT * (formula.components - components)


def casting_throw(battle: Battle, caster: Miniature, target: Miniature) -> Throw:
    mind = skills.mind(battle, target)
    adds = (Modifier(caster.concentration, "Concentration", "alkemy.concentrate"),)
    extras = (Modifier(1, "Inner Circle", RULE),) if _inner(caster) else ()
    return Throw(caster.colour, adds, extras, mind.value, mind.reason)


def _inner(caster: Miniature) -> bool:
    return caster.profile.alchemy is not None and caster.profile.alchemy.circle == "inner"


def _hindrance(caster: Miniature, formula_id: FormulaId) -> str:
    """Why it cannot cast this formula on anyone; empty if it can."""
    alchemy = caster.profile.alchemy
    if alchemy is None or formula_id not in alchemy.formulas:
        return f"{caster.name} does not know that formula."
    formula = FORMULAS[formula_id]
    if formula_id in caster.used:
        return f"{caster.name} has already cast {formula.name} this turn."
    if caster.concentration < formula.level:
        return f"{formula.name} needs concentration {formula.level}."
    if price(caster, formula)[1] > caster.stones:
        return f"{caster.name} has too few components and stones for {formula.name}."
    return ""


def castable(caster: Miniature) -> list[FormulaId]:
    known = caster.profile.alchemy.formulas if caster.profile.alchemy else ()
    return [formula for formula in known if not _hindrance(caster, formula)]


class Cast(Order, frozen=True, tag="alkemy.cast"):
    formula: FormulaId
    target: PieceId
    """The caster itself, for an aura."""

    def check(self, battle: Battle, miniature: Miniature) -> None:
        if problem := _hindrance(miniature, self.formula):
            raise Refusal(RULE, problem)
        formula = FORMULAS[self.formula]
        if formula.on == "aura" and self.target != self.piece:
            raise Refusal(RULE, f"{formula.name} spreads from the caster, who is its target.")
        find = enemy_of if formula.on == "enemy" else friend_of
        target = find(battle, miniature, self.target, RULE)
        battle.forbid_beyond(miniature, target, formula.range, RULE)
        require_sight(battle, miniature, target)

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle]:
        formula = FORMULAS[self.formula]
        components, stones = price(miniature, formula)
        battle.change(
            self.piece,
            components=miniature.components - components,
            stones=miniature.stones - stones,
            used=(*miniature.used, self.formula),
        )
        battle.seal()
        on = "" if self.target == self.piece else f" on {battle.pieces[self.target].name}"
        battle.tell(
            RULE,
            f"{miniature.name} casts {formula.name}{on}",
            piece=self.piece,
            target=self.target,
            detail=f"Components spent: {components}; stones spent: {stones}",
        )
        return Casting(piece=self.piece, target=self.target, formula=self.formula)


class Casting(Guarded, frozen=True, kw_only=True, tag="alkemy.casting"):
    formula: FormulaId

    rule = RULE

    def spoiled(self, battle: Battle, own: Miniature, target: Miniature) -> str:
        if sees(battle, own, target):
            return ""
        name = FORMULAS[self.formula].name
        return f"{own.name} has lost sight of {target.name}, and {name} fails"

    def go_on(self, battle: Battle, target: Miniature) -> None:
        formula = FORMULAS[self.formula]
        if not _reaches(battle, battle.pieces[self.piece], target, formula):
            return
        if formula.on == "enemy":
            battle.then(CastingRoll(piece=self.piece, target=target.id, formula=self.formula))
        else:
            battle.then(Improve(self.piece, self.formula, (target.id,)))


def _reaches(battle: Battle, caster: Miniature, target: Miniature, formula: Formula) -> bool:
    if target.seat != caster.seat:
        battle.seal()
    if within(caster, target, formula.range):
        return True
    apart = inches_against(gap(caster, target), formula.range)
    battle.tell(
        RULE,
        f"{formula.name} falls short of {target.name}",
        piece=caster.id,
        target=target.id,
        detail=f"{apart} away, with a range of {formula.range:g}″",
    )
    return False


class CastingRoll(Rolling, frozen=True, kw_only=True, tag="alkemy.casting-roll"):
    target: PieceId
    formula: FormulaId

    rule = RULE

    def throw(self, battle: Battle) -> Throw:
        return casting_throw(battle, battle.pieces[self.piece], battle.pieces[self.target])

    def merits(self, battle: Battle, kept: Faces) -> tuple[float, ...]:
        """A failure that Mastery can make up is better than another, and the closer the cheaper."""
        stones = self._to_make_up(battle, kept)
        return self.worth(battle, kept), -inf if stones is None else -stones

    def _failing(self, battle: Battle, kept: Faces) -> str:
        short = self._to_make_up(battle, kept)
        return f"fail, unless Mastery spends {_stones(short)}" if short else "fail"

    def _to_make_up(self, battle: Battle, kept: Faces) -> int | None:
        """The stones that these dice need to succeed; None if Mastery cannot spend so many."""
        caster, throw = battle.pieces[self.piece], self.throw(battle)
        short = max(0, (throw.difficulty or 0) - throw.total(kept))
        most = min(caster.stones, caster.concentration + 1) if caster.has("mastery") else 0
        return short if short <= most else None

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        throw = self.throw(battle)
        name, target = FORMULAS[self.formula].name, battle.pieces[self.target].name
        text = f"{name} takes hold of {target}" if roll else f"{target} resists {name}"
        battle.tell(
            RULE, text, roll, piece=self.piece, target=self.target, detail=working(throw, kept)
        )
        if roll:
            battle.then(Improve(self.piece, self.formula, (self.target,)))
        elif short := self._to_make_up(battle, kept):
            battle.then(Mastery(self.piece, self.formula, self.target, short))


class Mastery(Ask[Battle], frozen=True, tag="alkemy.mastery"):
    piece: PieceId
    formula: FormulaId
    target: PieceId
    stones: int

    def decision(self, battle: Battle) -> Decision:
        caster = battle.pieces[self.piece]
        return Decision(
            caster.seat,
            "alkemy.mastery",
            f"{FORMULAS[self.formula].name} failed by {self.stones}. Make it up with stones?",
            options=(
                Option(f"Spend {_stones(self.stones)}", Choose("spend")),
                Option("Let it fail", Done()),
            ),
            pieces=(self.piece,),
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if action != Done():
            caster = battle.pieces[self.piece]
            battle.change(self.piece, stones=caster.stones - self.stones)
            text = f"{caster.name} spends {_stones(self.stones)} to force the formula through"
            battle.tell("alkemy.mastery", text, piece=self.piece, target=self.target)
            battle.then(Improve(self.piece, self.formula, (self.target,)))


def _stones(count: int) -> str:
    return "1 stone" if count == 1 else f"{count} stones"


class Improve(Ask[Battle], frozen=True, tag="alkemy.improve"):
    """Buys improvements one at a time. Further targets are measured when all are named."""

    piece: PieceId
    formula: FormulaId
    targets: tuple[PieceId, ...]
    boosts: int = 0
    spent: int = 0

    def decision(self, battle: Battle) -> Decision:
        caster, name = battle.pieces[self.piece], FORMULAS[self.formula].name
        return Decision(
            caster.seat,
            "alkemy.improve",
            f"{name} succeeds. Improve it with up to {_stones(self.budget(caster))}?",
            options=(Option("Let it work", Done()), *self._improvements(battle, caster)),
            pieces=(self.piece,),
        )

    def answer(self, battle: Battle, action: Action) -> None:
        caster, formula = battle.pieces[self.piece], FORMULAS[self.formula]
        if isinstance(action, Pick):
            cost, what = formula.target_stones, f"Also on {battle.pieces[action.piece].name}"
            improved = replace(self, targets=(*self.targets, action.piece))
        elif action == BOOST and formula.boost:
            cost, what = formula.boost.stones, formula.boost.label
            improved = replace(self, boosts=self.boosts + 1)
        else:
            self._work(battle, formula)
            return
        battle.change(self.piece, stones=caster.stones - cost)
        text = f"{caster.name} improves {formula.name} with {_stones(cost)}"
        battle.tell("alkemy.improve", text, piece=self.piece, detail=what)
        battle.then(replace(improved, spent=self.spent + cost))

    def _work(self, battle: Battle, formula: Formula) -> None:
        battle.seal()
        for piece in self.targets:
            caster, target = battle.pieces[self.piece], battle.pieces[piece]
            if _reaches(battle, caster, target, formula):
                formula.work(battle, caster, target, self.boosts)

    def budget(self, caster: Miniature) -> int:
        return min(caster.stones, (6 if _inner(caster) else 4) - self.spent)

    def _improvements(self, battle: Battle, caster: Miniature) -> Iterator[Option]:
        formula, budget = FORMULAS[self.formula], self.budget(caster)
        boost = formula.boost
        if boost and boost.stones <= budget and (boost.repeats or not self.boosts):
            yield Option(f"{boost.label} ({_stones(boost.stones)})", BOOST)
        if 0 < formula.target_stones <= budget:
            cost = _stones(formula.target_stones)
            for target in possible_targets(battle, caster, formula):
                if target.id not in self.targets:
                    yield Option(f"Also on {target.name} ({cost})", Pick(target.id))


def possible_targets(battle: Battle, caster: Miniature, formula: Formula) -> Iterator[Miniature]:
    """Those in sight, less any that the caster's player knows to be out of range."""
    if formula.on == "aura":
        yield caster
        return
    hostile = formula.on == "enemy"
    for target in battle.enemies(caster) if hostile else battle.on_table(caster.seat):
        unmeasured = hostile and not battle.free_measuring
        if (unmeasured or within(caster, target, formula.range)) and sees(battle, caster, target):
            yield target
