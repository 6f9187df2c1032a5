"""Who could charge or shoot whom next turn, and what that would cost."""

from collections.abc import Iterator
from functools import cached_property
from math import atan2, dist

from game.ai.goals.eye import chance_within
from game.ai.goals.mordheim.clashes import clash
from game.ai.goals.mordheim.fire import Gun, gun_of
from game.ai.goals.mordheim.tactics import Tactics, is_free
from game.board.bases import Base
from game.board.lines import polar
from game.board.paths import path_to
from game.engine.records import PieceId
from game.rules.mordheim.charges import SENSING_RANGE, sensing
from game.rules.mordheim.gear import movement
from game.rules.mordheim.warriors import Warrior

_LEAST_LOSS = 0.1
"""Even a charge that he should win robs a warrior of his next move."""
_MARGIN = 0.05
_SIDEWAYS = 1.1
"""How far, in radians, a shooter is expected to turn aside for a line of fire."""


class Threats:
    """The enemies who will be free to act, and the best that each of them has on offer."""

    def __init__(self, tactics: Tactics) -> None:
        self.tactics = tactics
        free = filter(is_free, (*tactics.enemies, *tactics.lurkers))
        self._reaches = [(it, 2 * movement(it) + it.radius + _MARGIN) for it in free]
        self._offered: dict[PieceId, float] = {}

    @cached_property
    def guns(self) -> list[Gun]:
        return [gun for it, _ in self._reaches if not it.secret and (gun := gun_of(it))]

    def chargers(self, base: Base, leeway: float = 0.0) -> Iterator[tuple[Warrior, float]]:
        """Each who could charge a base, had it moved so much further off, with his chance."""
        for enemy, reach in self._reaches:
            inches = self._away(base, enemy) - base.radius + leeway
            if not (arrives := chance_within(inches, reach, self.tactics.eye)):
                continue
            if self.tactics.battle.sees(enemy, base):
                yield enemy, arrives
            elif inches - enemy.radius <= SENSING_RANGE and self._has_a_way(enemy, base, reach):
                yield enemy, arrives * sensing(enemy).chance()

    def within(self, base: Base, inches: float) -> bool:
        """Whether any place within so many inches of a base may be in reach of a charge."""
        inches, eye = inches + base.radius, self.tactics.eye
        return any(
            chance_within(self._away(base, it), reach + inches, eye) for it, reach in self._reaches
        )

    def pressure(self, base: Base, margin: float) -> float:
        """The inches by which a base is inside a margin round each enemy's reach, added up."""
        return sum(max(reach + margin - self._away(base, it), 0) for it, reach in self._reaches)

    def loss(self, enemy: Warrior, warrior: Warrior) -> float:
        return max(clash(self.tactics, warrior, enemy), _LEAST_LOSS)

    def exposure(self, warrior: Warrior, most: float, fire: float = 1.0) -> float:
        """What his side stands to lose by his being there, beyond what it risks already. `fire` is
        his share of any shooting. The count stops once it has passed `most`."""
        total, shared = 0.0, self.tactics.temper.shared
        for enemy, loss in self._losses(warrior, fire):
            total += max(loss - self._offered.get(enemy.id, 0.0), shared * loss)
            if total > most:
                break
        return total

    def offer(self, warrior: Warrior) -> None:
        """Take it as settled that he ends the turn there."""
        for enemy, loss in self._losses(warrior, 1.0):
            self._offered[enemy.id] = max(self._offered.get(enemy.id, 0.0), loss)

    def _away(self, base: Base, enemy: Warrior) -> float:
        """From centre to centre, as it looks."""
        return dist(enemy.centre, base.centre) * self.tactics.stretch(base, enemy)

    def _losses(self, warrior: Warrior, fire: float) -> Iterator[tuple[Warrior, float]]:
        temper = self.tactics.temper
        for enemy, chance in self.chargers(warrior):
            yield enemy, temper.charges * chance * self.loss(enemy, warrior)
        for gun in () if warrior.touching else self.guns:
            if harm := self._harm(gun, warrior):
                yield gun.shooter, temper.fire * fire * harm * self.tactics.worth(warrior)

    def _has_a_way(self, enemy: Warrior, base: Base, reach: float) -> bool:
        """Round whatever keeps him from seeing it."""
        battle, at, limit = self.tactics.battle, base.centre, reach + base.radius
        land = battle.land
        question = "way round", enemy.at, enemy.radius, at, limit, land.width, land.height
        return battle.recall(question, lambda: path_to(land, enemy, at, limit) is not None)

    def _harm(self, gun: Gun, warrior: Warrior) -> float:
        """From where the shooter stands; or, for one who looks ahead, after a step to the side."""
        battle, style = self.tactics.battle, self.tactics.style
        inches = self.tactics.judged(warrior, gun.shooter)
        if (harm := gun.harm(inches)) and battle.sees(gun.shooter, warrior):
            covered = style.uses_cover and gun.meets_cover(battle, warrior)
            return gun.harm(inches, covered=True) if covered else harm
        if style.looks_ahead and (harm := gun.harm(inches, moved=True)):
            return harm * any(battle.sees(it, warrior) for it in self._sidesteps[gun.shooter.id])
        return 0.0

    @cached_property
    def _sidesteps(self) -> dict[PieceId, list[Base]]:
        land, (to_x, to_y) = self.tactics.battle.land, self.tactics.heart

        def stand(shooter: Warrior, turn: float) -> Base:
            x, y = at = shooter.centre
            end = polar(at, atan2(to_y - y, to_x - x) + turn, movement(shooter))
            return shooter.placed(land.until_blocked(shooter, (at, end))[-1])

        return {it.id: [stand(it, -_SIDEWAYS), stand(it, _SIDEWAYS)] for it, _ in self.guns}
