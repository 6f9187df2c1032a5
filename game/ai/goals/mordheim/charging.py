"""Whom to charge, and whether to step into an enemy's charge."""

from collections.abc import Iterator

from game.ai.goals.mordheim.clashes import FINISHED, clash
from game.ai.goals.mordheim.tactics import PRESSING, WORTHWHILE, Tactics, apart
from game.ai.goals.mordheim.threats import backlash
from game.ai.players import Choice
from game.engine.actions import Done, Pick
from game.engine.dice import TWO_D6
from game.rules.mordheim.charges import (
    SENSING_RANGE,
    Charge,
    Intercept,
    must_charge,
    out_of_reach,
    sensing,
    why_not_charge,
)
from game.rules.mordheim.movement import double_allowance
from game.rules.mordheim.psychology import fears, leadership
from game.rules.mordheim.warriors import Warrior

_PER_INCH = 0.004
_BACKLASH = 0.25
"""The share of a threat that is likely to fall on one warrior rather than on his friends."""


def charge(tactics: Tactics) -> Choice | None:
    """The best charge that is worth making. Routes are costly, so only the best are measured."""
    battle = tactics.battle
    for _, warrior, target in sorted(_charges(tactics), key=lambda it: -it[0]):
        if out_of_reach(battle, warrior, target) is None:
            return Choice(Charge(warrior.id, target.id), _why(tactics, warrior, target))
    return None


def _charges(tactics: Tactics) -> Iterator[tuple[float, Warrior, Warrior]]:
    battle = tactics.battle
    for warrior in tactics.own:
        if why_not_charge(battle, warrior) or tactics.overlooks(warrior, "charge"):
            continue
        reach = double_allowance(warrior)
        near = [it for it in tactics.enemies if apart(warrior, it) <= reach]
        if not near:
            continue
        least = -1.0 if must_charge(battle, warrior) else _least(tactics, warrior)
        for target in near:
            open_to = not target.has("hidden") and target.id not in warrior.touching
            if open_to and (value := _appeal(tactics, warrior, target)) > least:
                yield value, warrior, target


def _least(tactics: Tactics, warrior: Warrior) -> float:
    """What a charge must be worth. One who looks ahead sees that an enemy within his own reach
    will charge him otherwise, and lets only a pressing errand hold him back."""
    errand = tactics.errand(warrior)
    if tactics.style.looks_ahead and errand.urgency < PRESSING:
        return min(errand.focus, WORTHWHILE)
    return errand.focus


def _appeal(tactics: Tactics, warrior: Warrior, target: Warrior) -> float:
    inches = apart(warrior, target)
    if not tactics.style.weighs_odds:
        return 0.2 - inches / 100
    value = clash(tactics, warrior, target) + tactics.bounty(target) / (1 + len(target.touching))
    # A hand free to finish the enemy at his feet is better left there.
    value -= FINISHED * len(warrior.touching)
    if fears(tactics.battle, warrior, target):
        value *= leadership(tactics.battle, warrior).chance(TWO_D6)
    if inches <= SENSING_RANGE and not tactics.battle.sees(warrior, target):
        value *= sensing(warrior).chance()
    if tactics.style.looks_ahead:
        value -= _BACKLASH * backlash(tactics, warrior, target)
    return value - _PER_INCH * inches


def _why(tactics: Tactics, warrior: Warrior, target: Warrior) -> str:
    odds = tactics.blows(warrior, target, charging=True)
    if target.fallen:
        return f"{target.name} is down: {warrior.name} has {odds.out_of_action:.0%} to finish him."
    if any(it.fallen and it.seat == warrior.seat for it in tactics.battle.foes(target)):
        return f"{warrior.name} can draw {target.name} off a fallen friend."
    return f"{warrior.name} has {odds.injured:.0%} to bring {target.name} down by charging."


def intercept(tactics: Tactics, step: Intercept) -> Choice:
    """Step in with whoever meets the charge best, if he does so better than its target."""
    battle = tactics.battle
    charger, target = battle[step.charger], battle[step.target]
    able = [battle[it] for it in step.decision(battle).pieces]
    able = [it for it in able if not tactics.overlooks(it, "intercept")]

    def cost(warrior: Warrior) -> float:
        return clash(tactics, charger, warrior) + max(tactics.errand(warrior).focus, 0)

    if able and target.seat == tactics.seat:
        best = min(able, key=cost)
        if battle.may_spare(target) or cost(best) < cost(target):
            return Choice(Pick(best.id), f"{best.name} can take the charge for {target.name}.")
    return Choice(Done(), f"Nobody would do better by stepping in front of {target.name}.")
