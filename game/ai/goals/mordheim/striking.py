"""Choosing the target of a shot or a blow."""

from collections.abc import Iterator
from itertools import islice

from game.ai.goals.mordheim.duels import harm
from game.ai.goals.mordheim.fire import gun_of
from game.ai.goals.mordheim.tactics import Tactics, apart
from game.ai.players import Choice
from game.engine.actions import Choose, Done
from game.rules.mordheim.combat import ChooseTarget
from game.rules.mordheim.odds import melee_odds
from game.rules.mordheim.previews import shot_odds
from game.rules.mordheim.shooting import (
    Shoot,
    in_the_blast,
    legal_shots,
)
from game.rules.mordheim.warriors import Warrior

_SHOTS_WEIGHED = 4
_FAIR_SHOT = 0.08
"""The least harm that is worth standing still for: a bow that hits on a 5."""
_SKIRMISHING_RANGE = 12


def shoot(tactics: Tactics) -> Choice:
    """The best shot of the first warrior who has one."""
    for warrior in (it for it in tactics.own if not tactics.overlooks(it, "shot")):
        most = _SHOTS_WEIGHED if tactics.style.weighs_odds else 1
        shots = list(islice(_safe_shots(tactics, warrior), most))
        if shots:
            shot = max(shots, key=lambda it: _value(tactics, it))
            chance, target = shot_odds(tactics.battle, shot).injured, tactics.battle[shot.target]
            return Choice(shot, f"{warrior.name} has {chance:.0%} to bring {target.name} down.")
    return Choice(Done(), "There is no other shot worth taking.")


def _safe_shots(tactics: Tactics, warrior: Warrior) -> Iterator[Shoot]:
    """Those that are in range and can hit nobody but enemies."""
    battle, enemies = tactics.battle, {it.id for it in tactics.enemies}
    for shot in legal_shots(battle, warrior):
        aimed = shot.aim(battle)
        struck = in_the_blast(battle, aimed) if aimed.scatters else (aimed.target,)
        carries = aimed.inches <= aimed.weapon.range / (2 if shot.quick else 1)
        bystanders = any(battle.may_spare(it) for it in battle.foes(aimed.target))
        if carries and not bystanders and all(it.id in enemies for it in struck):
            yield shot


def _value(tactics: Tactics, shot: Shoot) -> float:
    target, odds = tactics.battle[shot.target], shot_odds(tactics.battle, shot)
    share = harm(odds) if target.standing else odds.out_of_action
    return share * (1 + shot.quick) * (tactics.worth(target) + tactics.bounty(target))


def has_mark(tactics: Tactics, warrior: Warrior) -> bool:
    """Whether he could shoot to some purpose from where he stands."""
    battle, gun = tactics.battle, gun_of(warrior)
    if gun is None or gun.weapon.range < _SKIRMISHING_RANGE:
        return False
    fair = (it for it in tactics.exposed if gun.harm(apart(warrior, it)) >= _FAIR_SHOT)
    return any(battle.sees(warrior, it) for it in fair)


def strike(tactics: Tactics, step: ChooseTarget) -> Choice:
    battle = tactics.battle
    warrior = battle[step.warrior]
    foes = [battle[it] for it in step.decision(battle).pieces if not battle.may_spare(battle[it])]
    if not foes:
        return Choice(Done(), f"{warrior.name} holds back: there is nothing to gain by a blow.")

    def value(foe: Warrior) -> float:
        duel = tactics.duel(warrior, foe)
        share = duel.against(foe.stance) if foe.fallen else harm(duel.standing)
        return share * (tactics.worth(foe) + tactics.bounty(foe))

    foe = max(foes, key=value) if tactics.style.weighs_odds else tactics.rng.choice(foes)
    chance = melee_odds(tactics.fighter(warrior), tactics.fighter(foe)).injured
    return Choice(Choose(foe.id), f"{warrior.name} has {chance:.0%} to bring {foe.name} down.")
