"""The fire that a warship would give and take on each of its courses."""

from msgspec.structs import replace

from game.ai.goals.freighter.worth import Guns
from game.board.hexes import Facing, Hex, distance
from game.rules.knight_hawks.advice import ship_worth
from game.rules.knight_hawks.courses import Course
from game.rules.knight_hawks.ships import Ship
from game.rules.knight_hawks.weapons import LONGEST_RANGE
from game.scenarios.freighter.convoy import Convoy
from game.scenarios.freighter.stakes import PRIZE

_FIRE_DRAWN = 0.5
"""The share of the defensive fire open to the enemy that one ship should expect."""


class Exchange:
    """With the enemies that a move of `fastest` hexes could bring into range. One who is
    `desperate` counts the freighter among his targets."""

    def __init__(self, battle: Convoy, ship: Ship, fastest: int, *, desperate: bool) -> None:
        self._battle, self._ship = battle, ship
        self.enemies = [
            it
            for it in battle.fleet(1 - battle.state.seat)
            if distance(it.hex, ship.hex) <= fastest + LONGEST_RANGE
        ]
        self.targets = {
            it.id: worth
            for it in self.enemies
            if (worth := ship_worth(battle, it) * battle.priority(it))
        }
        if desperate:
            self.targets[battle.freighter.id] = PRIZE
        self._guns: dict[bool, dict[str, tuple[Hex, Guns]]] = {}
        self._threats: dict[bool, list[tuple[Ship, Guns]]] = {}
        self._shots: dict[tuple[Hex, Facing, bool], float] = {}

    def shot(self, course: Course) -> float:
        """What its offensive fire could expect to do from the end of the course."""
        masked = course.stays_masked
        key = course.at, course.facing, masked
        if key not in self._shots:
            best: dict[str, float] = {}
            for target, guns in self._trained(masked).values():
                guns.improve(best, course.at, course.facing, target)
            self._shots[key] = sum(best.values())
        return self._shots[key]

    def danger(self, course: Course) -> float:
        """What defensive fire along the course could expect to cost it."""
        masked = course.stays_masked
        if masked not in self._threats:
            ship, worth = replace(self._ship, masked=masked), ship_worth(self._battle, self._ship)
            self._threats[masked] = [
                (it, Guns(it, ship, worth, defending=True)) for it in self.enemies
            ]
        danger, path = 0.0, course.path
        for enemy, guns in self._threats[masked]:
            best: dict[str, float] = {}
            for at in path:
                guns.improve(best, enemy.hex, enemy.facing, at)
            danger += sum(best.values())
        return danger * _FIRE_DRAWN

    def in_reach(self, course: Course) -> list[str]:
        """The targets that it could fire on from the end of the course, the best first."""

        def harm(target: str) -> float:
            at, guns = self._trained(self._ship.masked)[target]
            best: dict[str, float] = {}
            guns.improve(best, course.at, course.facing, at)
            return sum(best.values())

        harms = {it: worth for it in self.targets if (worth := harm(it))}
        return sorted(harms, key=harms.__getitem__, reverse=True)

    def quarry(self) -> Guns | None:
        """Its guns against the best target, which is likely to be near the freighter next turn."""
        if not self.targets:
            return None
        target = max(self.targets, key=self.targets.__getitem__)
        return Guns(self._ship, self._battle.pieces[target], self.targets[target])

    def _trained(self, masked: bool) -> dict[str, tuple[Hex, Guns]]:
        """For each target: where it is, and what this ship's guns can do to it."""
        if masked not in self._guns:
            ship, pieces = replace(self._ship, masked=masked), self._battle.pieces
            self._guns[masked] = {
                it: (pieces[it].hex, Guns(ship, pieces[it], worth))
                for it, worth in self.targets.items()
            }
        return self._guns[masked]
