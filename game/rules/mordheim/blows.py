"""One warrior's attacks in close combat: rolling to hit, and the parry."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.dice import D6
from game.engine.records import PieceId
from game.rules.mordheim.attacks import (
    Attack,
    Fighter,
    blow,
    can_be_parried,
    parry_priority,
    parry_rolls,
    parry_target,
    weapons_struck,
)
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.damage import suffer, take_out
from game.rules.mordheim.gear import Item, item
from game.rules.mordheim.hands import grip_of, grips
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.hit"
_NATURAL = "claws", "teeth"


def fighter(battle: Battle, warrior: Warrior) -> Fighter:
    return Fighter(warrior, grip_of(battle, warrior), battle.weapon_skill(warrior))


def can_fight(battle: Battle, warrior: Warrior) -> bool:
    if not warrior.touching or not warrior.standing:
        return False
    return not (warrior.has("stupefied") or warrior.has("burning") or battle.bars(warrior, "fight"))


def strike(battle: Battle, piece: PieceId, targets: Sequence[PieceId]) -> None:
    """Make his attacks, each against the target at its place in the list."""
    attacker = fighter(battle, battle[piece])
    usual = item((attacker.warrior.grip or grips(attacker.warrior)[0])[0])
    if barred := battle.bars_weapon(attacker.warrior, usual):
        text = f"{attacker.warrior.name} cannot use the {usual.name}"
        battle.tell(barred.rule, text, detail=barred.reason, piece=piece)
    attacks = list(zip(weapons_struck(attacker), targets, strict=False))
    if any("sidearm" in weapon.rules for weapon, _ in attacks):
        battle.did(piece, "fired-pistol")
    for target in dict.fromkeys(targets):
        if not battle.decided and not battle[target].fate:
            _attack(battle, attacker, [it for it, at in attacks if at == target], battle[target])


def _attack(battle: Battle, attacker: Fighter, weapons: list[Item], target: Warrior) -> None:
    by = attacker.warrior
    if target.stance == "stunned":
        text = f"{by.name} falls on the stunned {target.name}"
        battle.tell("mordheim.stunned", text, piece=by.id, target=target.id, cue="blow")
        take_out(battle, target.id, by.id)
        return
    defender = fighter(battle, target)
    attacks = [blow(attacker, weapon, defender) for weapon in weapons]
    hits = [(die, it) for it in attacks if (die := _hit_die(battle, by, it, target)) is not None]
    if hits and parry_rolls(defender):
        best = max(hits, key=lambda hit: (hit[0], parry_priority(hit[1], target)))
        if _parries(battle, defender, *best):
            hits.remove(best)
    suffer(battle, target.id, [attack for _, attack in hits], by.id, melee=True)


def _hit_die(battle: Battle, by: Warrior, attack: Attack, target: Warrior) -> int | None:
    """The die that hit, 0 if none was needed, or None for a miss."""
    means = attack.weapon if attack.weapon in _NATURAL else f"the {attack.weapon}"
    hit = f"{by.name} hits {target.name} with {means}"
    if attack.to_hit is None:
        battle.tell(
            RULE, hit, detail="No roll is needed", piece=by.id, target=target.id, cue="blow"
        )
        return 0
    text = hit, f"{by.name} misses {target.name} with {means}"
    again = bool(attack.reroll)
    roll = battle.roll(
        RULE, D6, attack.to_hit, text, reroll=again, piece=by.id, target=target.id, cue="blow"
    )
    return roll.total if roll else None


def _parries(battle: Battle, defender: Fighter, die: int, attack: Attack) -> bool:
    warrior = defender.warrior
    battle.did(warrior.id, "parried")
    if die == 6 or not can_be_parried(attack, warrior):
        return False
    text = f"{warrior.name} parries", f"{warrior.name} fails to parry"
    again = parry_rolls(defender) > 1
    needs = parry_target(die)
    return bool(battle.roll("mordheim.parry", D6, needs, text, reroll=again, piece=warrior.id))


def free_hit(battle: Battle, piece: PieceId, target: PieceId) -> None:
    """One automatic hit on an enemy who turns to run. An empty pistol counts as a dagger."""
    attacker, defender = fighter(battle, battle[piece]), fighter(battle, battle[target])
    weapon = attacker.grip[0]
    if "sidearm" in weapon.rules and attacker.warrior.has("fired-pistol"):
        weapon = item("dagger")
    attack = replace(blow(attacker, weapon, defender), to_hit=None)
    _hit_die(battle, attacker.warrior, attack, defender.warrior)
    suffer(battle, target, [attack], piece)
