"""What the ground charges for a straight line across it."""

from collections.abc import Collection
from itertools import pairwise
from math import dist, inf
from typing import TypeAlias

from game.board.measure import EPSILON
from game.board.obstacles import Obstacle
from game.board.spaces import SLOW, Scenery
from game.engine.records import Point

_SHORT_OF_TOLL = 0.001


Crossing: TypeAlias = tuple[float, float, Obstacle]
"""The shares of a line at which it enters and leaves one slow part, and that part."""


def crossings(
    scenery: Scenery, start: Point, end: Point, ignore: Collection[str]
) -> list[Crossing]:
    if not scenery.slows or start == end:
        return []
    found = []
    for enters, shape, part in scenery.space.along(start, end, 0.0, SLOW):
        if part.id not in ignore and (back := shape.met(end, start)) is not None:
            found.append((enters, max(1 - back, enters), part))
    if len(found) < 2:
        return found
    found.sort(key=lambda crossing: (crossing[2].key, crossing[:2]))
    # The convex pieces of a hollow part are one crossing, and pay one toll.
    joined = found[:1]
    for enters, leaves, part in found[1:]:
        entered, left, last = joined[-1]
        if part is last and enters <= left + EPSILON:
            joined[-1] = entered, max(left, leaves), part
        else:
            joined.append((enters, leaves, part))
    return joined


def spend(crossed: list[Crossing], leg: float, allowance: float = inf) -> tuple[float, float]:
    """The share of a line that an allowance pays for, and what that share costs."""
    marks = {0.0, 1.0}
    for crossing in crossed:
        marks.update(crossing[:2])
    spent = 0.0
    for begin, finish in pairwise(sorted(marks)):
        rate, toll = 1.0, 0.0
        for enters, leaves, part in crossed:
            if enters <= begin < leaves:
                rate = max(rate, part.effect.cost)
            if 0 < enters == begin:
                toll += part.effect.toll
        if toll and spent + toll > allowance + EPSILON:
            return max(begin - _SHORT_OF_TOLL / leg, 0.0), spent
        spent += toll
        due = (finish - begin) * leg * rate
        if spent + due > allowance + EPSILON / 2:
            return begin + max(allowance - spent, 0.0) / (leg * rate), allowance
        spent += due
    # A line that ends on the very edge of a part pays now, since the next one starts inside it.
    toll = sum(part.effect.toll for enters, _, part in crossed if enters == 1)
    if toll and spent + toll > allowance + EPSILON:
        return max(1 - _SHORT_OF_TOLL / leg, 0.0), spent
    return 1.0, spent + toll


def afford(
    scenery: Scenery, start: Point, end: Point, allowance: float, ignore: Collection[str]
) -> tuple[float, float]:
    leg = dist(start, end)
    if crossed := crossings(scenery, start, end, ignore):
        return spend(crossed, leg, allowance)
    if leg <= max(allowance, 0.0) + EPSILON / 2:
        return 1.0, leg
    return max(allowance, 0.0) / leg, allowance


def price(crossed: list[Crossing], leg: float) -> float:
    """What a whole line costs."""
    enters, leaves, part = crossed[0]
    if len(crossed) > 1 or part.effect.toll:
        return spend(crossed, leg)[1]
    return enters * leg + (leaves - enters) * leg * part.effect.cost + (1 - leaves) * leg


def leg_cost(scenery: Scenery, start: Point, end: Point, ignore: Collection[str]) -> float:
    crossed = crossings(scenery, start, end, ignore)
    return price(crossed, dist(start, end)) if crossed else dist(start, end)
