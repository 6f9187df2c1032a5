"""Plans for an alchemist, and how it improves a formula."""

from collections.abc import Iterable, Iterator

from game.ai.goals.eye import chance_within
from game.ai.goals.market.outlook import Outlook, Plan
from game.ai.players import Choice
from game.board.measure import gap, within
from game.engine.actions import Decision, Done, Pick
from game.rules.alkemy import odds
from game.rules.alkemy.alchemy import MOST_CONCENTRATION, Concentrate
from game.rules.alkemy.casting import (
    BOOST,
    Cast,
    Improve,
    castable,
    casting_throw,
    possible_targets,
    price,
)
from game.rules.alkemy.formulas import FORMULAS
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.profiles import FormulaId

_STONE = 0.02
_NEAR = 8.0
"""An enemy this near is likely to be fought."""


def _exposed(outlook: Outlook, miniature: Miniature) -> float:
    """How likely it is to be in a fight soon."""
    near = any(within(miniature, it, _NEAR) for it in outlook.battle.enemies(miniature))
    return 1.0 if miniature.foes else 0.5 if near else 0.2


def _effect(outlook: Outlook, caster: Miniature, formula: FormulaId, target: Miniature) -> float:
    """What the formula is worth on this target, if it works."""
    box = outlook.harm(target, {1: 1.0})
    sheltered = [it for it in outlook.battle.on_table(caster.seat) if within(caster, it, 4)]
    match formula:
        case "winds-influence":
            return (0.25 if target.foes and target.ap else 0.05) * (not target.winded)
        case "violent-gust":
            return (0.5 * max(outlook.threat_of(target), outlook.future) + 0.2) * (not target.down)
        case "animal-fury":
            return outlook.harm(target, {caster.yellow_ticked: 1.0})
        case "walosis-kiss":
            return 1.3 * min(target.damage, 3) * abs(outlook.harm(target, {1: 1.0}))
        case "litany-of-thorns":
            return 2 * box * _exposed(outlook, target) * (not target.thorns)
        case "uchronia":
            return 0.4 * max(outlook.future, target.ap > 1) * (not target.uchronia)
        case "prayer-to-stones":
            return sum(box * (0.5 + _exposed(outlook, it)) for it in sheltered) * (
                not caster.prayer
            )
        case "premonition":
            return sum(box * _exposed(outlook, it) for it in sheltered) * (not caster.premonition)


def _in_range(outlook: Outlook, caster: Miniature, formula: FormulaId, target: Miniature) -> float:
    if target.seat == caster.seat:
        return 1.0
    apart = outlook.judged(caster, target, gap(caster, target))
    return chance_within(apart, FORMULAS[formula].range, outlook.eye)


def _concentrating(
    outlook: Outlook, caster: Miniature, known: Iterable[FormulaId]
) -> Iterator[Plan]:
    """Only for a formula that it can still pay for, that would do something, and that needs the
    level or a roll."""
    if caster.concentration >= MOST_CONCENTRATION:
        return
    for key in known:
        formula = FORMULAS[key]
        if price(caster, formula)[1] > caster.stones:
            continue
        if key == "animal-fury" and not caster.yellow_ticked:
            continue
        if caster.concentration < formula.level:
            gain, why = 0.28, f"{formula.name} needs concentration {formula.level}"
        elif formula.on == "enemy":
            gain, why = 0.11, f"Each level adds 1 to the roll for {formula.name}"
        else:
            continue
        reason = f"{why}, so {caster.name} should concentrate with a spare action point."
        yield Plan(caster.id, gain * outlook.future, reason, Concentrate(caster.id))


def spells(outlook: Outlook, caster: Miniature) -> Iterator[Plan]:
    """Each is valued by itself, apart from the rest of the turn."""
    alchemy, battle = caster.profile.alchemy, outlook.battle
    if alchemy is None:
        return
    yield from _concentrating(outlook, caster, alchemy.formulas)
    for key in castable(caster):
        formula = FORMULAS[key]
        effects = sorted(
            (-_in_range(outlook, caster, key, it) * _effect(outlook, caster, key, it), it.id)
            for it in possible_targets(battle, caster, formula)
        )
        if not effects or effects[0][0] >= 0:
            continue
        target, stones = battle.pieces[effects[0][1]], price(caster, formula)[1]
        spare = min(4, caster.stones - stones)
        further = spare // formula.target_stones if formula.target_stones else 0
        gain = -sum(effect for effect, _ in effects[: 1 + further])
        if formula.on == "enemy":
            gain *= odds.success(casting_throw(battle, caster, target))
        gain -= _STONE * stones
        reason = f"{formula.name} is worth casting on {target.name}. {_effect_of(key)}"
        yield Plan(caster.id, gain, reason, Cast(caster.id, key, target.id))


def _effect_of(formula: FormulaId) -> str:
    summary = FORMULAS[formula].summary
    return f"Effect: {summary[0].lower()}{summary[1:]}."


def improvement(outlook: Outlook, ask: Improve, decision: Decision) -> Choice:
    battle = outlook.battle
    caster = battle.pieces[ask.piece]
    best = 0.1, Choice(Done(), "The stones are better kept for later.")
    for option in decision.options if outlook.level != "easy" else ():
        if isinstance(option.action, Pick):
            target = battle.pieces[option.action.piece]
            worth = _effect(outlook, caster, ask.formula, target)
            worth *= _in_range(outlook, caster, ask.formula, target)
            reason = f"One more target is worth the stones. {_effect_of(ask.formula)}"
        elif option.action == BOOST and (reason := _why_boost(outlook, ask)):
            worth = 0.2
        else:
            continue
        if worth > best[0]:
            best = worth, Choice(option.action, reason)
    return best[1]


def _why_boost(outlook: Outlook, ask: Improve) -> str:
    """Nothing, if it would be wasted."""
    battle, formula = outlook.battle, FORMULAS[ask.formula]
    caster, first = battle.pieces[ask.piece], battle.pieces[ask.targets[0]]
    if formula.on == "aura":
        now, most = formula.spread(ask.boosts), formula.spread(ask.boosts + ask.budget(caster))
        friends = sorted(battle.on_table(caster.seat), key=lambda it: gap(caster, it))
        outside = (it for it in friends if within(caster, it, most) and not within(caster, it, now))
        return next((f"The stones can spread it as far as {it.name}." for it in outside), "")
    if ask.formula == "walosis-kiss":
        return f"{first.name} has more to heal." * (first.damage > 1 + ask.boosts)
    return "Sharper thorns are worth their stones." * (ask.formula == "litany-of-thorns")
