"""What shots are worth, on the scale of `ship_worth`."""

from game.board.hexes import Facing, Hex, distance
from game.rules.knight_hawks.advice import share_destroyed
from game.rules.knight_hawks.ships import Ship
from game.rules.knight_hawks.tables import weapon_of
from game.rules.knight_hawks.weapons import attack_on, lane


class Guns:
    """The worth that each of a ship's weapons can expect to take from one target, by range."""

    def __init__(self, ship: Ship, target: Ship, worth: float, *, defending: bool = False) -> None:
        self.weapons: list[tuple[str, bool, list[tuple[float, float]]]] = []
        for system in ship.ready_weapons:
            weapon = weapon_of(system)
            if not (defending and "MPO" in weapon.limits):
                attack = attack_on(ship, system, target, 0, False)
                by_range = [
                    (
                        worth * share_destroyed(attack._replace(range=n), target.hull),
                        worth
                        * share_destroyed(attack._replace(range=n, head_on=True), target.hull),
                    )
                    for n in range(weapon.range + 1)
                ]
                self.weapons.append((system, "FF" in weapon.limits, by_range))
        self.reach = max((len(by_range) - 1 for _, _, by_range in self.weapons), default=-1)

    def improve(self, best: dict[str, float], at: Hex, facing: Facing, target: Hex) -> None:
        """Raise each weapon's entry in `best` to what it would do from here, if that is more."""
        hexes = distance(at, target)
        if hexes > self.reach:
            return
        head_on = lane(at, facing, target) if hexes else True
        for system, forward, by_range in self.weapons:
            if hexes < len(by_range) and not (forward and head_on is None):
                value = by_range[hexes][bool(head_on)]
                if value > best.get(system, 0.0):
                    best[system] = value

    def broadside(self, hexes: int, head_on: bool | None) -> float:
        """What all the weapons would do at that range; `head_on` is None outside the arc."""
        return sum(
            by_range[hexes][bool(head_on)]
            for _, forward, by_range in self.weapons
            if hexes < len(by_range) and not (forward and head_on is None)
        )
