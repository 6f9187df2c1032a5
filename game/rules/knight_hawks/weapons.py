"""Arcs and ranges: what each weapon can fire at, and from where."""

from collections.abc import Iterator
from typing import NamedTuple

from game.board.hexes import Facing, Hex, displacement, distance, within
from game.engine.dice import Target
from game.engine.errors import Refusal
from game.engine.records import Seat
from game.rules.knight_hawks.actions import Shot
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, Battle
from game.rules.knight_hawks.screens import working_defenses
from game.rules.knight_hawks.ships import COMBAT_CONTROL, Ship, system_name
from game.rules.knight_hawks.tables import WEAPONS, Weapon, code_of, weapon_of
from game.rules.knight_hawks.to_hit import Attack, to_hit

LONGEST_RANGE = max(it.range for it in WEAPONS.values() if not it.laid)


class Aim(NamedTuple):
    """A legal shot, with its hex filled in, and what its roll depends on."""

    shot: Shot
    attack: Attack

    @property
    def needs(self) -> Target:
        return to_hit(self.attack)


def lane(at: Hex, facing: Facing, other: Hex) -> bool | None:
    """Whether a hex in the forward arc is head-on; None if it is not in the arc."""
    forward, right = displacement(at, facing, other)
    # The left flank's first hex is two ahead and one back along the right-hand axis.
    if (right in (0, 1) and forward >= 1) or (right == -1 and forward >= 2):
        return right == 0
    return None


def attack_on(
    ship: Ship, system: str, target: Ship | None, hexes: int, head_on: bool, interceptors: int = 0
) -> Attack:
    """With no target, the attack is on a ship that has only a reflective hull."""
    return Attack(
        code_of(system),
        hexes,
        head_on,
        working_defenses(target) if target else ("RH",),
        interceptors,
        target.mr if target and target.evading else 0,
        ship.masked,
        COMBAT_CONTROL in ship.faults,
    )


def field_of_fire(ship: Ship, system: str, target: Ship | None = None) -> dict[Hex, Target]:
    """Each hex that a weapon covers, with the roll it would need against that target there."""
    weapon = weapon_of(system)
    covered = {}
    for at in within(ship.hex, weapon.range):
        head_on = lane(ship.hex, ship.facing, at) if "FF" in weapon.limits else False
        if head_on is not None:
            covered[at] = to_hit(attack_on(ship, system, target, distance(ship.hex, at), head_on))
    return covered


def firing_seat(battle: Battle) -> Seat:
    return 1 - battle.state.seat if battle.state.phase == DEFENSIVE_FIRE else battle.state.seat


def aims(battle: Battle) -> Iterator[Aim]:
    """Every weapon's best shot at every target that it can fire on in this phase."""
    for ship, system, target in _in_range(battle):
        if aim := _best_aim(battle, ship, system, target):
            yield aim


def possible_shots(battle: Battle, *, one_a_ship: bool = False) -> Iterator[Shot]:
    """The same shots as `aims`, or only each ship's first, without working out their chances."""
    found = ""
    for ship, system, target in _in_range(battle):
        if one_a_ship and ship.id == found:
            continue
        for at, _, _ in _openings(battle, ship, weapon_of(system), target):
            if not battle.bar_shot(ship, target, at):
                found = ship.id
                yield Shot(ship.id, system, target.id)
                break


def aims_along(battle: Battle, ship: Ship, system: str, target: Ship) -> list[Aim]:
    """A weapon's shot at each hex where it may take the target: its path, in defensive fire."""
    return [
        Aim(Shot(ship.id, system, target.id, at), attack_on(ship, system, target, hexes, head_on))
        for at, hexes, head_on in _openings(battle, ship, weapon_of(system), target)
        if not battle.bar_shot(ship, target, at)
    ]


def take_aim(battle: Battle, shot: Shot) -> Aim:
    """The shot as it would be fired, or the `Refusal` that forbids it."""
    ship = battle.own_ship(shot.ship, firing_seat(battle), "hawks.declaring")
    _check_weapon(battle, ship, shot.weapon)
    target = battle.pieces.get(shot.target)
    if target is None or target.at is None or target.seat == ship.seat:
        raise Refusal("hawks.declaring", "The target must be an enemy ship in play.")
    if aim := _best_aim(battle, ship, shot.weapon, target, shot.at):
        return aim
    raise _why_not(battle, ship, shot, target)


def _check_weapon(battle: Battle, ship: Ship, system: str) -> None:
    if system not in ship.profile.weapons:
        raise Refusal("hawks.declaring", f"{ship.id} carries no such weapon.")
    name = f"{ship.id}'s {system_name(system)}"
    if system in ship.faults:
        raise Refusal("hawks.system-hit", f"{name} is knocked out.")
    if not ship.can_use(system):
        raise Refusal("hawks.ammunition", f"{name} is empty.")
    if battle.state.phase == DEFENSIVE_FIRE and "MPO" in weapon_of(system).limits:
        raise Refusal("hawks.defensive-fire", f"{name} fires only after its own side has moved.")


def _in_range(battle: Battle) -> Iterator[tuple[Ship, str, Ship]]:
    """Ship by ship, each ready weapon with each target that may have come within its range."""
    seat, defensive = firing_seat(battle), battle.state.phase == DEFENSIVE_FIRE
    targets = []
    for target in battle.fleet(1 - seat):
        path = _exposed(battle, target)
        targets.append((target, path[len(path) // 2], len(path) // 2))
    for ship in battle.fleet(seat):
        here = ship.hex
        for system in ship.profile.weapons:
            weapon = weapon_of(system)
            if (defensive and "MPO" in weapon.limits) or not ship.can_use(system):
                continue
            for target, middle, either_side in targets:
                if distance(here, middle) - either_side <= weapon.range:
                    yield ship, system, target


def _best_aim(
    battle: Battle, ship: Ship, system: str, target: Ship, only: Hex | None = None
) -> Aim | None:
    openings = _openings(battle, ship, weapon_of(system), target)
    # Head-on is worth two hexes of range, and every forward weapon that fires in defense is RD.
    for at, hexes, head_on in sorted(openings, key=lambda it: it[1] - 2 * it[2]):
        if only in (None, at) and not battle.bar_shot(ship, target, at):
            shot = Shot(ship.id, system, target.id, at)
            return Aim(shot, attack_on(ship, system, target, hexes, head_on))
    return None


def _exposed(battle: Battle, target: Ship) -> tuple[Hex, ...]:
    return battle.track(target) if battle.state.phase == DEFENSIVE_FIRE else (target.hex,)


def _openings(
    battle: Battle, ship: Ship, weapon: Weapon, target: Ship
) -> Iterator[tuple[Hex, int, bool]]:
    """Each hex in range and arc where the target can be taken, its range, and if it is head-on."""
    here, path, forward = ship.hex, _exposed(battle, target), "FF" in weapon.limits
    for step, at in enumerate(path):
        hexes = distance(here, at)
        if hexes > weapon.range:
            continue
        head_on: bool | None
        if not forward:
            head_on = False
        elif hexes:
            head_on = lane(here, ship.facing, at)
        elif battle.state.phase == DEFENSIVE_FIRE:
            head_on = lane(here, ship.facing, path[step - 1]) if step else None
        else:
            head_on = True if battle.has_run_in(ship, target) else None
        if head_on is not None:
            yield at, hexes, head_on


def _why_not(battle: Battle, ship: Ship, shot: Shot, target: Ship) -> Refusal:
    weapon, name = weapon_of(shot.weapon), f"{ship.id}'s {system_name(shot.weapon)}"
    hexes = [at for at in _exposed(battle, target) if shot.at in (None, at)]
    if not hexes and battle.state.phase == DEFENSIVE_FIRE:
        return Refusal("hawks.defensive-fire", f"{target.id} did not pass through that hex.")
    if not hexes:
        return Refusal("hawks.offensive-fire", f"{target.id} can be fired on only where it is.")
    for at, _, _ in _openings(battle, ship, weapon, target):
        if at in hexes and (refusal := battle.bar_shot(ship, target, at)):
            return refusal
    nearest = min(distance(ship.hex, at) for at in hexes)
    if nearest > weapon.range:
        reach = f"{name} reaches {weapon.range} hexes"
        return Refusal("hawks.range", f"{reach}, and {target.id} is {nearest} away.")
    if hexes == [ship.hex]:
        return Refusal("hawks.same-hex", f"{name} cannot bear on {target.id} in its own hex.")
    return Refusal("hawks.arc", f"{name} fires only forward, and {target.id} is not ahead of it.")
