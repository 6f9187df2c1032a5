"""Who could charge whom next turn, and what that would cost."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.ai.goals.mordheim.clashes import clash
from game.ai.goals.mordheim.tactics import Tactics, apart
from game.board.bases import Base
from game.board.lines import step
from game.rules.mordheim.charges import SENSING_RANGE, sensing
from game.rules.mordheim.gear import movement
from game.rules.mordheim.warriors import Warrior

_LEAST_LOSS = 0.1
"""Even a charge that he should win robs a warrior of his next move."""
_MARGIN = 0.05
_EACH_FURTHER = 0.5


class Threat(NamedTuple):
    enemy: Warrior
    reach: float
    loss: float


def threats_to(tactics: Tactics, warrior: Warrior, within: float) -> list[Threat]:
    """The enemies who could charge him within so many inches of his place, worst first."""
    found = []
    for enemy in tactics.enemies:
        reach = 2 * movement(enemy) + _MARGIN
        if enemy.standing and not enemy.touching and apart(enemy, warrior) <= reach + within:
            found.append(Threat(enemy, reach, max(clash(tactics, enemy, warrior), _LEAST_LOSS)))
    return sorted(found, key=lambda it: -it.loss)


def exposure(tactics: Tactics, threats: Iterable[Threat], base: Base) -> float:
    """What a warrior stands to lose by being there. Each further charger counts for less, having
    others to choose from."""
    losses = zip(range(3), _losses(tactics, threats, base), strict=False)
    return sum(loss * _EACH_FURTHER**n for n, loss in losses)


def _losses(tactics: Tactics, threats: Iterable[Threat], base: Base) -> Iterator[float]:
    for enemy, reach, loss in threats:
        inches = apart(enemy, base)
        if inches > reach:
            continue
        if not tactics.style.looks_ahead or tactics.battle.sees(enemy, base):
            yield loss
        elif inches <= SENSING_RANGE:
            yield loss * sensing(enemy).chance()


def backlash(tactics: Tactics, warrior: Warrior, target: Warrior) -> float:
    """How much more he is exposed to other enemies beside a target than where he stands."""
    inches = apart(warrior, target)
    threats = [it for it in threats_to(tactics, warrior, inches) if it.enemy.id != target.id]
    there = warrior.placed(step(warrior.centre, target.centre, inches))
    return exposure(tactics, threats, there) - exposure(tactics, threats, warrior)


def has_prey(tactics: Tactics, warrior: Warrior, base: Base) -> bool:
    """Whether from there he could charge someone who stayed where he is."""
    near = (it for it in tactics.enemies if apart(base, it) <= 2 * movement(warrior))
    return any(tactics.battle.sees(base, it) for it in near)
