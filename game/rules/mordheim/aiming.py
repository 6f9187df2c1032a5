"""What a shot needs to hit: its range, its cover, and the other modifiers."""

from functools import lru_cache

from msgspec import Struct

from game.board.measure import EPSILON, gap, within
from game.board.obstacles import Hit
from game.board.sight import Sight
from game.engine.dice import Modifier, Target, at_least
from game.rules.mordheim.attacks import WEAPONS, Attack, weapon_attack
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import Item
from game.rules.mordheim.warriors import Warrior

RULE, COVER = "mordheim.shoot", "mordheim.cover"
_LEANS_OVER = 1.0


def shot_target(shooter: Warrior, weapon: Item, inches: float, *others: Modifier) -> Target:
    """What he needs to hit something so far off."""
    far, moved = inches > weapon.range / 2 + EPSILON, shooter.spent > 0
    return _shot_target(shooter.profile.ballistic_skill, weapon, far, moved, others)


@lru_cache(maxsize=1024)
def _shot_target(
    skill: int, weapon: Item, far: bool, moved: bool, others: tuple[Modifier, ...]
) -> Target:
    aimed = "thrown" not in weapon.rules
    modifiers = (
        Modifier(-(aimed and far), "Long range", RULE),
        Modifier(-(aimed and moved), "Moved", RULE),
        Modifier(weapon.accuracy, weapon.label, WEAPONS),
        *others,
    )
    return at_least(7 - skill, f"Ballistic Skill {skill}", *[it for it in modifiers if it.value])


def size_of(target: Warrior) -> Modifier:
    return Modifier(int(target.has("large")), "Large target", RULE)


def missile(shooter: Warrior, weapon: Item, target: Warrior, to_hit: Target | None) -> Attack:
    return weapon_attack(shooter, weapon, target, to_hit, "shield" in target.gear)


class Aim(Struct, frozen=True):
    """A shot as it would be taken."""

    shooter: Warrior
    weapon: Item
    target: Warrior
    inches: float
    sight: Sight
    cover: str
    to_hit: Target

    @property
    def in_range(self) -> bool:
        return self.inches <= self.weapon.range + EPSILON

    @property
    def scatters(self) -> bool:
        return "scatter" in self.weapon.rules

    @property
    def attack(self) -> Attack:
        return missile(
            self.shooter, self.weapon, self.target, None if self.scatters else self.to_hit
        )


def aim(
    battle: Battle, shooter: Warrior, weapon: Item, target: Warrior, quick: bool, stretch: float = 1
) -> Aim:
    """`stretch` gives the shot as it looks to one who takes the range for so many times longer."""
    inches, sight = gap(shooter, target) * stretch, battle.sight(shooter, target)
    masks = (it for it in sight.blockers if not _leans_over(shooter, it, target))
    cover = battle.cover(shooter, target) or next((name_of(battle, it) for it in masks), "")
    to_hit = needed_to_hit(shooter, weapon, target, inches, cover, quick)
    return Aim(shooter, weapon, target, inches, sight, cover, to_hit)


def needed_to_hit(
    shooter: Warrior, weapon: Item, target: Warrior, inches: float, cover: str, quick: bool
) -> Target:
    return shot_target(
        shooter,
        weapon,
        inches,
        Modifier(-bool(cover), f"Cover: {cover}", COVER),
        size_of(target),
        Modifier(-quick, "Two shots", WEAPONS),
    )


def _leans_over(shooter: Warrior, mask: Hit, target: Warrior) -> bool:
    """Low cover that he stands right behind is no help to a distant target."""
    thing = mask.obstacle.thing
    low = not mask.obstacle.effect.stops_sight
    return low and within(shooter, thing, _LEANS_OVER) and not within(target, thing, _LEANS_OVER)


def name_of(battle: Battle, hit: Hit) -> str:
    if hit.obstacle.is_base:
        return str(battle.pieces[hit.id].name)
    return f"the {battle.terrain[hit.id].name}"
