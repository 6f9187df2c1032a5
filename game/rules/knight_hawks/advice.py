"""Suggested volleys, from the exact effect that a hit can be expected to have."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from game.engine.records import PieceId
from game.rules.knight_hawks.actions import Fire
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.damage import Blow, system_harm
from game.rules.knight_hawks.ships import Ship
from game.rules.knight_hawks.tables import WEAPONS, Band, band_for, weapon_of
from game.rules.knight_hawks.to_hit import Attack, is_halved, percent
from game.rules.knight_hawks.weapons import Aim, aims

WORTH_A_ROUND = 25
"""The least chance in a hundred on which a suggested volley spends ammunition."""
_SYSTEM_SHARE = 0.15
_SPENT = 1.0
"""The worth of a fighter with nothing left to fire: enough to draw an idle beam."""
_OVERKILL = 0.5
"""No more rounds go at a ship whose expected damage exceeds its hull by this share."""


class Hit(NamedTuple):
    """What one hit does on average, leaving aside results that fall through to the hull."""

    hull: float
    kills: float
    system: float


@cache
def expected_hit(weapon: str, halved: bool, hull: int) -> Hit:
    """Against a ship with so much hull left."""
    results = Counter(band.result for band in _bands(weapon))
    lost = kills = 0.0
    for chance, damage in _hull_losses(weapon, halved, results["hull"], results["double-hull"]):
        lost += chance * min(damage, hull)
        kills += chance * (damage >= hull)
    return Hit(lost, kills, 1 - (results["hull"] + results["double-hull"]) / 100)


def chance_to_destroy(ship: Ship, attacks: Iterable[Attack]) -> float:
    """That a volley takes all the hull that is left. It leaves out interceptors, and that a second
    hit on a system that the volley has taken falls through to the hull."""
    afloat = {ship.hull: 1.0}
    for attack in attacks:
        holes = [it.result for it in _bands(attack.weapon) if system_harm(ship, it) is None]
        hits, doubled = percent(attack) / 100, holes.count("double-hull")
        losses = _hull_losses(attack.weapon, is_halved(attack), len(holes) - doubled, doubled)
        unharmed = 1 - hits * len(holes) / 100
        after = defaultdict(float, {hull: so_far * unharmed for hull, so_far in afloat.items()})
        for (hull, so_far), (chance, damage) in product(afloat.items(), losses):
            if damage < hull:
                after[hull - damage] += so_far * hits * chance
        afloat = after
    return 1 - sum(afloat.values())


def _bands(weapon: str) -> list[Band]:
    """Where each roll of the d100 puts its hit on the damage table."""
    return [band_for(roll + WEAPONS[weapon].table) for roll in range(1, 101)]


def _hull_losses(
    weapon: str, halved: bool, single: int, double: int
) -> Iterator[tuple[float, int]]:
    """Each loss with its chance, given how many rolls in a hundred do single and double damage."""
    kind = WEAPONS[weapon]
    blow, totals = Blow(kind.dice, kind.bonus, halved), _totals(kind.damage)
    for doubled, rolls in ((False, single), (True, double)):
        for total, ways in totals.items():
            yield rolls / 100 * ways / totals.total(), blow.hull_lost(total, doubled)


@cache
def share_destroyed(attack: Attack, hull: int) -> float:
    """How much of a ship's worth one attack can be expected to take, from 0 to 1."""
    hit = expected_hit(attack.weapon, is_halved(attack), hull)
    share = (hit.hull / hull + hit.kills) / 2 + _SYSTEM_SHARE * hit.system
    return percent(attack) / 100 * share


def is_spent(ship: Ship) -> bool:
    """Whether it is a fighter that can never fire again."""
    return ship.profile.fighter and all(ship.rounds.get(it) == 0 for it in ship.profile.weapons)


def ship_worth(battle: Battle, ship: Ship) -> float:
    """A rough measure of what a ship adds to its fleet."""
    if is_spent(ship):
        return _SPENT
    guns = sum(weapon_of(it).mean_damage for it in ship.ready_weapons)
    return 4 + ship.profile.hp / 4 + guns + battle.further_worth(ship)


def best_volley(battle: Battle) -> Fire:
    """Every weapon at the target where it should do most, allowing for the shots before it."""
    left: dict[PieceId, float] = {}
    by_weapon: dict[tuple[PieceId, str], list[Aim]] = {}
    for aim in aims(battle):
        shot, target = aim.shot, battle.pieces[aim.shot.target]
        if target.id not in left:
            left[target.id] = ship_worth(battle, target) * battle.priority(target)
        limited = "LTD" in weapon_of(shot.weapon).limits
        wasted = limited and (percent(aim.attack) < WORTH_A_ROUND or is_spent(target))
        if left[target.id] > 0 and not wasted:
            by_weapon.setdefault((shot.ship, shot.weapon), []).append(aim)

    def share(aim: Aim) -> float:
        return share_destroyed(aim.attack, battle.pieces[aim.shot.target].hull)

    shots = []
    hulls = {it: float(battle.pieces[it].hull) for it in left}
    for choices in sorted(by_weapon.values(), key=len):
        aim = max(choices, key=lambda it: share(it) * left[it.shot.target])
        target, chance = battle.pieces[aim.shot.target], percent(aim.attack) / 100
        doomed = hulls[target.id] < -target.hull * _OVERKILL
        if not (doomed and "LTD" in weapon_of(aim.shot.weapon).limits):
            hit = expected_hit(aim.attack.weapon, is_halved(aim.attack), target.hull)
            hulls[target.id] -= chance * hit.hull
            left[target.id] *= 1 - chance * max(hit.kills, 0.5 * (hulls[target.id] < 0))
            shots.append(aim.shot)
    return Fire(tuple(shots))


@cache
def _totals(dice: int) -> Counter[int]:
    return Counter(map(sum, product(range(1, 11), repeat=dice)))
