"""What to hold in a fight."""

from statistics import fmean

from game.ai.goals.mordheim.duels import duel, harm
from game.ai.goals.mordheim.tactics import Tactics, apart
from game.ai.players import Choice
from game.rules.mordheim.attacks import Fighter
from game.rules.mordheim.gear import carried, item
from game.rules.mordheim.hands import Grip, Wield, grips
from game.rules.mordheim.movement import why_no_orders
from game.rules.mordheim.warriors import Warrior

_WORTH_CHANGING = 0.02
_SOON = 16.0
_SAMPLE = 3


def arm(tactics: Tactics) -> Choice | None:
    """Have a warrior who has not yet chosen take up what serves best against the enemy near him."""
    if not tactics.style.weighs_odds or tactics.battle.facts.charges_over:
        return None
    for warrior in tactics.own:
        settled = warrior.grip or warrior.touching or why_no_orders(warrior)
        if settled or not carried(warrior, "guard"):
            continue
        near = [it for it in tactics.enemies if it.standing and apart(warrior, it) <= _SOON]
        if near and (grip := _better_grip(tactics, warrior, near[:_SAMPLE])):
            held = " and ".join(grip)
            reason = f"Before anyone moves: {warrior.name} will fight best with {held}."
            return Choice(Wield(warrior.id, grip), reason)
    return None


def _better_grip(tactics: Tactics, warrior: Warrior, enemies: list[Warrior]) -> Grip | None:
    foes = list(map(tactics.fighter, enemies))

    def edge(grip: Grip) -> float:
        armed = Fighter(warrior, tuple(map(item, grip)), warrior.profile.weapon_skill)
        return fmean(harm(duel(armed, it).charging) - harm(duel(it, armed).standing) for it in foes)

    usual, *others = grips(warrior)
    best = max((it for it in others if len(it) > 1), key=edge, default=usual)
    return best if edge(best) > edge(usual) + _WORTH_CHANGING else None
