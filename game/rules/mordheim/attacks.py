"""The numbers that an attack needs. The dice and the odds both read them here."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec import Struct

from game.engine.dice import Dice, Modifier, Target, at_least, at_most
from game.rules.mordheim.gear import Item, carried
from game.rules.mordheim.warriors import Stance, Warrior

WEAPONS = "mordheim.weapons"
NEVER = 7
HELMET = at_least(4, "Helmet")
OUT = "out-of-action"
SEVERITY = ("standing", "knocked-down", "stunned", OUT)


class Hurdle(NamedTuple):
    """A test to pass before a move is finished, or any attack is made."""

    label: str
    target: Target
    dice: Dice


def chance_to_clear(hurdles: Iterable[Hurdle]) -> float:
    return prod(it.target.chance(it.dice) for it in hurdles)


class Attack(Struct, frozen=True):
    """One blow, shot or other hit. A number needed of 7 or more cannot be rolled."""

    weapon: str
    strength: int
    to_hit: Target | None
    """None if it hits without a roll."""
    to_wound: Target
    save: Target
    reroll: str = ""
    """Why a miss is rolled again, if it is."""
    criticals: bool = False
    """Whether a 6 to wound is a critical hit."""
    stuns: bool = False
    fire: bool = False


class Fighter(NamedTuple):
    """A warrior as he stands in close combat."""

    warrior: Warrior
    grip: tuple[Item, ...]
    weapon_skill: int


def characteristic_test(name: str, value: int) -> Target:
    """A 6 always fails."""
    return at_most(min(value, 5), f"{name} {value}")


def initiative_test(warrior: Warrior) -> Target:
    return characteristic_test("Initiative", warrior.profile.initiative)


def wound_chart(strength: int, toughness: int) -> int:
    margin = strength - toughness
    return NEVER if margin <= -4 else min(max(4 - margin, 2), 6)


@lru_cache(maxsize=512)
def wound_target(strength: int, toughness: int, bonus: int = 0, source: str = "") -> Target:
    plain = wound_chart(strength, toughness)
    gain = plain - wound_chart(strength + bonus, toughness)
    modifiers = [Modifier(gain, source, WEAPONS)] if gain else []
    return at_least(plain, f"Strength {strength} against Toughness {toughness}", *modifiers)


def save_target(wearer: Warrior, shield: bool, strength: int, *piercing: Modifier) -> Target:
    return _save_target(carried(wearer, "armour"), shield, strength, piercing)


@lru_cache(maxsize=512)
def _save_target(
    armour: tuple[Item, ...], shield: bool, strength: int, piercing: tuple[Modifier, ...]
) -> Target:
    suit = min(armour, key=lambda it: it.save, default=None)
    modifiers = (
        Modifier(int(shield), "Shield", "mordheim.save"),
        Modifier(-min(max(strength - 3, 0), 6), f"Strength {strength}", "mordheim.save"),
        *piercing,
    )
    base, reason = (suit.save, suit.label) if suit else (NEVER, "No armour")
    return Target(base, reason, tuple(it for it in modifiers if it.value), limits=(2, NEVER))


def injury_result(total: int, stuns: bool) -> str:
    if total >= 5:
        return OUT
    return "stunned" if total >= (2 if stuns else 3) else "knocked-down"


def worse(stance: Stance, injury: str) -> str:
    """A stunned warrior is not brought round by being knocked down."""
    return "stunned" if (stance, injury) == ("stunned", "knocked-down") else injury


def plain_hit(strength: int, target: Warrior, source: str, *, fire: bool = False) -> Attack:
    """An automatic hit from no weapon: a blast, or burning clothes."""
    to_wound = wound_target(strength, target.profile.toughness)
    save = save_target(target, "shield" in target.gear, strength)
    return Attack(source, strength, None, to_wound, save, fire=fire)


def weapon_attack(
    attacker: Warrior,
    weapon: Item,
    target: Warrior,
    to_hit: Target | None,
    shield: bool,
    reroll: str = "",
) -> Attack:
    own, bonus = weapon.own_strength or attacker.profile.strength, strength_bonus(attacker, weapon)
    to_wound = wound_target(own, target.profile.toughness, bonus, weapon.label)
    piercing = (
        Modifier(-weapon.pierce, weapon.label, WEAPONS),
        Modifier(-attacker.has("perfect-killer"), "Perfect killer", "mordheim.warbands"),
    )
    return Attack(
        weapon.name,
        own + bonus,
        to_hit,
        to_wound,
        save_target(target, shield, own + bonus, *piercing),
        reroll,
        criticals=to_wound.needed < 6,
        stuns="stuns" in weapon.rules,
        fire="fire" in weapon.rules,
    )


def strength_bonus(attacker: Warrior, weapon: Item) -> int:
    return 0 if "tiring" in weapon.rules and not attacker.first_round else weapon.strength


def weapons_struck(fighter: Fighter) -> tuple[Item, ...]:
    """The weapon of each attack that he makes this round."""
    warrior, (main, *other), _ = fighter
    extra = tuple(it for it in other if it.kind != "guard")
    count = warrior.profile.attacks + (warrior.has("pounces") and warrior.has("charged"))
    if warrior.frenzied:
        count *= 2
    if main.family == "fist" or "sidearm" in main.rules:
        count = min(count, 1)
    return (main,) * count + extra


def blow(attacker: Fighter, weapon: Item, defender: Fighter) -> Attack:
    to_hit = _hit_target(attacker, weapon, defender)
    shield = any(it.name == "shield" for it in defender.grip)
    reroll = _reroll(attacker.warrior, weapon, defender.warrior) if to_hit else ""
    return weapon_attack(attacker.warrior, weapon, defender.warrior, to_hit, shield, reroll)


def _hit_target(attacker: Fighter, weapon: Item, defender: Fighter) -> Target | None:
    ours, theirs = attacker.weapon_skill, defender.weapon_skill
    if defender.warrior.fallen or theirs == 0:
        return None
    needed = 3 if ours > theirs else 5 if theirs > 2 * ours else 4
    modifiers = []
    if attacker.warrior.has("afraid"):
        modifiers.append(Modifier(needed - 6, "Afraid: only a 6 hits", "mordheim.fear"))
    elif weapon.accuracy:
        modifiers.append(Modifier(weapon.accuracy, weapon.label, WEAPONS))
    halved = " (halved)" * (theirs < defender.warrior.profile.weapon_skill)
    return at_least(needed, f"Weapon Skill {ours} against {theirs}{halved}", *modifiers)


def _reroll(attacker: Warrior, weapon: Item, target: Warrior) -> str:
    if attacker.first_round and hates(attacker, target):
        return "Hatred"
    if attacker.has("swordsman") and attacker.has("charged") and weapon.family == "sword":
        return "Expert swordsman"
    return ""


def hates(warrior: Warrior, enemy: Warrior) -> bool:
    if warrior.has("undead") or warrior.frenzied:
        return False
    return (
        warrior.has("hates-all")
        or (warrior.has("hates-undead") and enemy.has("undead"))
        or (warrior.has("hates-casters") and enemy.has("caster"))
    )


def parry_rolls(defender: Fighter) -> int:
    """None, one, or two for a sword with a buckler."""
    if defender.warrior.fallen or defender.warrior.has("parried"):
        return 0
    return len({it.family for it in defender.grip if "parry" in it.rules})


def can_be_parried(attack: Attack, defender: Warrior) -> bool:
    return attack.to_hit is not None and attack.strength < 2 * defender.profile.strength


def parry_priority(attack: Attack, defender: Warrior) -> tuple[int, ...]:
    """Of hits with the same die he parries the highest: the worst of those that he can."""
    wounds, save = attack.to_wound.needed, attack.save.needed
    return can_be_parried(attack, defender), -wounds, save, attack.stuns


def parry_target(hit_die: int) -> Target:
    return at_least(hit_die + 1, f"Must beat the {hit_die} that hit")
