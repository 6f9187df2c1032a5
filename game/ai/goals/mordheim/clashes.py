"""What a charge is worth, in warriors."""

from math import prod

from game.ai.goals.mordheim.duels import harm
from game.ai.goals.mordheim.tactics import Tactics
from game.rules.mordheim.warriors import Warrior

FINISHED = 0.75
"""About the share of fallen warriors that an enemy standing over them puts out of action."""


def clash(tactics: Tactics, charger: Warrior, target: Warrior) -> float:
    """What the charger's side gains by the round that a charge begins, less what it loses."""
    odds, prize = tactics.blows(charger, target, charging=True), tactics.worth(target)
    allies = [it for it in tactics.battle.foes(target) if it.seat == charger.seat]
    helpers = [tactics.blows(it, target) for it in allies if it.standing]
    if not target.standing:
        spared = prod(1 - it.out_of_action for it in helpers)
        return prize * spared * (odds.out_of_action if target.fallen else 0.1)
    alive = 1 - min(sum(it.out_of_action for it in helpers), 1)
    upright = prod(1 - it.injured for it in helpers)
    gain = prize * (upright * harm(odds) + max(alive - upright, 0) * FINISHED / 2)
    if helpers:
        return gain
    riposte = tactics.blows(target, charger)
    # While he touches a standing enemy, he may not attack the fallen.
    rescue = sum(tactics.worth(it) * FINISHED / 2 for it in allies if it.fallen)
    risk = tactics.worth(charger) * harm(riposte)
    if _strikes_first(tactics, target, charger):
        return gain * (1 - riposte.injured) - risk + rescue
    return gain - risk * (1 - odds.injured) + rescue


def _strikes_first(tactics: Tactics, target: Warrior, charger: Warrior) -> bool:
    if "strikes-last" in tactics.fighter(charger).grip[0].rules:
        return True
    braced = target.first_round and "strikes-first" in tactics.fighter(target).grip[0].rules
    return braced and target.profile.initiative >= charger.profile.initiative
