"""What a fight is worth, in warriors: two rounds of it, by the exact odds of each blow."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ai.goals.mordheim.duels import harm
from game.ai.goals.mordheim.tactics import Tactics
from game.rules.mordheim.warriors import Warrior

_UNDISTURBED = 0.6
"""The chance that a fight goes into its second round as it stands."""
_STILL_DOWN, _STILL_STUNNED = 0.15, 0.35
"""What is counted for a warrior who is left on the ground."""
_EVEN = 0.5
"""The chance to strike first when nobody has charged."""


class Plight(NamedTuple):
    """The chances of each state that a warrior may be in. The rest is out of action."""

    up: float
    down: float
    stunned: float

    @property
    def loss(self) -> float:
        return 1 - self.up - self.down * (1 - _STILL_DOWN) - self.stunned * (1 - _STILL_STUNNED)

    def recovered(self) -> "Plight":
        return Plight(self.up + self.down, self.stunned, 0.0)


def clash(tactics: Tactics, target: Warrior, *chargers: Warrior) -> float:
    """What the chargers' side gains by their charging him, less what it loses."""
    key = target.id, *(it.id for it in chargers)
    if key not in tactics.clashes:
        there = [it for it in tactics.battle.foes(target) if it.seat == chargers[0].seat]
        engaged = [it for it in there if it.standing]
        gain = _melee(tactics, target, chargers, engaged) - _melee(tactics, target, (), engaged)
        if target.standing and not engaged:
            # While he touches a standing enemy, he may not attack the fallen.
            gain += sum(tactics.temper.rescue * tactics.worth(it) for it in there if it.fallen)
        tactics.clashes[key] = gain
    return tactics.clashes[key]


def _melee(
    tactics: Tactics, target: Warrior, chargers: Sequence[Warrior], engaged: Sequence[Warrior]
) -> float:
    stance = target.stance
    before = Plight(not target.fallen, stance == "knocked-down", stance == "stunned")
    if not (gang := [*chargers, *engaged]):
        return 0.0
    first = _struck(tactics, target, before, gang)
    second = _struck(tactics, target, first.recovered(), gang)
    gain = first.loss - before.loss + _UNDISTURBED * max(second.loss - first.loss, 0)

    answers = tactics.duel(target, gang[0]).standing
    # One who falls among friends is seldom finished off.
    cost = harm(answers) if len(gang) == 1 else (harm(answers) + 2 * answers.out_of_action) / 3
    early = float(_strikes_first(tactics, target, gang[0])) if chargers else _EVEN
    ripostes = early * before.up + (1 - early) * first.up
    ripostes += _UNDISTURBED * (first.up + min(second.up, first.up)) / 2
    ripostes *= tactics.temper.ripostes
    return gain * tactics.worth(target) - ripostes * cost * tactics.worth(gang[0])


def _struck(tactics: Tactics, target: Warrior, plight: Plight, gang: Sequence[Warrior]) -> Plight:
    """Each in turn strikes him, and may finish what the one before began."""
    up, down, stunned = plight
    for warrior in gang:
        if _is_held(tactics, warrior, target):
            continue
        duel = tactics.duel(warrior, target)
        odds = duel.standing if warrior.touching and not warrior.has("charged") else duel.charging
        stunned = up * odds.stunned
        down = down * (1 - duel.finishing) + up * odds.knocked_down
        up *= 1 - odds.injured
    return Plight(up, down, stunned)


def _is_held(tactics: Tactics, warrior: Warrior, target: Warrior) -> bool:
    """Whether another enemy on his feet keeps him from attacking one who has fallen."""
    return target.fallen and any(it.standing for it in tactics.battle.foes(warrior))


def _strikes_first(tactics: Tactics, target: Warrior, charger: Warrior) -> bool:
    if "strikes-last" in tactics.fighter(charger).grip[0].rules:
        return True
    braced = target.first_round and "strikes-first" in tactics.fighter(target).grip[0].rules
    return braced and target.profile.initiative >= charger.profile.initiative
