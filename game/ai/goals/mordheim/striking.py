"""Choosing the target of a shot or a blow."""

from collections.abc import Iterator
from itertools import islice

from game.ai.goals.mordheim.duels import harm
from game.ai.goals.mordheim.fire import Gun
from game.ai.goals.mordheim.tactics import Tactics
from game.ai.players import Choice
from game.engine.actions import Choose, Done, Pick
from game.engine.records import PieceId
from game.engine.wording import a_chance
from game.rules.mordheim.attacks import chance_to_clear
from game.rules.mordheim.combat import ChooseTarget
from game.rules.mordheim.odds import Odds, melee_odds
from game.rules.mordheim.previews import shot_odds
from game.rules.mordheim.shooting import Shoot, in_the_blast, legal_shots
from game.rules.mordheim.warriors import Warrior

_FAIR_SHOT = 0.08
"""The least harm that is worth standing still for: a bow that hits on a 5."""
_SKIRMISHING_RANGE = 12
_YET_TO_STRIKE = 1.25
"""The factor on an enemy whose own blows are still to come this round."""


def shoot(tactics: Tactics) -> Choice:
    """The best shot of the first warrior who has one."""
    for warrior in (it for it in tactics.own if not tactics.overlooks(it, "shot")):
        most = None if tactics.style.weighs_odds else 1
        battle, shots = tactics.battle, islice(safe_shots(tactics, warrior), most)
        if odds := {it: shot_odds(battle, it, _stretch(tactics, it)) for it in shots}:
            shot = max(odds, key=lambda it: _value(tactics, it, odds[it]))
            chances = {it.target: _chance(battle[it.target], odds[it]) for it in (*odds, shot)}
            guessed = " The range is judged by eye." * bool(tactics.eye)
            return Choice(shot, _why(tactics, warrior, shot.target, chances) + guessed)
    other = "other " * any(it.has("shot") or it.has("quick-shot") for it in tactics.own)
    return Choice(Done(), f"There is no {other}shot worth taking.")


def safe_shots(tactics: Tactics, warrior: Warrior) -> Iterator[Shoot]:
    """Those that look to be in range and can hit nobody but enemies."""
    battle, enemies = tactics.battle, {it.id for it in tactics.enemies}
    for shot in legal_shots(battle, warrior):
        aimed = shot.aim(battle, _stretch(tactics, shot))
        struck = in_the_blast(battle, aimed) if aimed.scatters else (aimed.target,)
        carries = aimed.inches <= aimed.weapon.range / (2 if shot.quick else 1)
        bystanders = any(battle.may_spare(it) for it in battle.foes(aimed.target))
        if carries and not bystanders and all(it.id in enemies for it in struck):
            yield shot


def _stretch(tactics: Tactics, shot: Shoot) -> float:
    return tactics.stretch(tactics.battle[shot.piece], tactics.battle[shot.target])


def _value(tactics: Tactics, shot: Shoot, odds: Odds) -> float:
    target = tactics.battle[shot.target]
    share = harm(odds) if target.standing else odds.out_of_action
    # A shot into a fight that misses its man finds another enemy, who is taken to be worth as much.
    share /= chance_to_clear(odds.tests)
    return share * (1 + shot.quick) * _prize(tactics, target)


def has_mark(tactics: Tactics, gun: Gun | None) -> bool:
    """Whether it could be fired to some purpose from where its shooter stands."""
    if gun is None or gun.weapon.range < _SKIRMISHING_RANGE:
        return False
    battle, shooter = tactics.battle, gun.shooter

    def is_fair(enemy: Warrior) -> bool:
        inches = tactics.judged(shooter, enemy)
        if gun.harm(inches) < _FAIR_SHOT or not battle.sees(shooter, enemy):
            return False
        in_spite_of_cover = gun.harm(inches, covered=True) >= _FAIR_SHOT
        return in_spite_of_cover or not gun.meets_cover(battle, enemy)

    return any(map(is_fair, tactics.exposed))


def strike(tactics: Tactics, step: ChooseTarget) -> Choice:
    battle = tactics.battle
    warrior = battle[step.warrior]
    foes = [battle[it] for it in step.decision(battle).pieces if not battle.may_spare(battle[it])]
    if not foes:
        return Choice(Done(), f"{warrior.name} holds back: there is nothing to gain by a blow.")

    # One blow finishes the stunned, so the rest go elsewhere.
    foes = [it for it in foes if not (it.stance == "stunned" and it.id in step.chosen)] or foes
    waiting = {it.warrior for it in battle.state.steps if isinstance(it, ChooseTarget)}

    def value(foe: Warrior) -> float:
        duel = tactics.duel(warrior, foe)
        share = duel.against(foe.stance) if foe.fallen else harm(duel.standing)
        if foe.standing and foe.id in waiting:
            share *= _YET_TO_STRIKE
        return share * _prize(tactics, foe)

    foe = max(foes, key=value) if tactics.style.weighs_odds else tactics.rng.choice(foes)
    own = tactics.fighter(warrior)
    chances = {it.id: _chance(it, melee_odds(own, tactics.fighter(it))) for it in foes}
    order = Pick if foe.stance == "stunned" and len(foes) > 1 else Choose
    return Choice(order(foe.id), _why(tactics, warrior, foe.id, chances))


def _chance(target: Warrior, odds: Odds) -> float:
    return odds.out_of_action if target.fallen else odds.injured


def _why(tactics: Tactics, warrior: Warrior, piece: PieceId, chances: dict[PieceId, float]) -> str:
    """`chances` are those of felling, or of finishing, each target that he weighed."""
    target, easiest = tactics.battle.each((piece, max(chances, key=chances.__getitem__)))
    deed = f"finish {target.name}" if target.fallen else f"bring {target.name} down"
    said = f"{warrior.name} has {a_chance(chances[piece])} to {deed}."
    if not chances[piece] and target.wounds_left > 1:
        said = f"{warrior.name} cannot yet {deed}, but may wear him down."
    if chances[easiest.id] <= chances[piece]:
        return said
    if target.standing and easiest.fallen:
        return f"{said} {easiest.name} is down already."
    if _prize(tactics, target) > _prize(tactics, easiest):
        return f"{said} {easiest.name} is easier, but a smaller loss to the enemy."
    return said


def _prize(tactics: Tactics, enemy: Warrior) -> float:
    return tactics.worth(enemy) + tactics.bounty(enemy)
