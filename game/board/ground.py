"""What the ground charges for a straight line across it."""

from collections.abc import Collection
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from game.board.measure import EPSILON
from game.board.obstacles import Obstacle
from game.board.spaces import SLOW, Scenery
from game.engine.records import Point

_SHORT_OF_TOLL = 0.001


class Crossing(NamedTuple):
    """The stretch of a line that lies in one slow part, as shares of the line."""

    enters: float
    leaves: float
    part: Obstacle


def crossings(
    scenery: Scenery, start: Point, end: Point, ignore: Collection[str]
) -> list[Crossing]:
    if not scenery.slows or start == end:
        return []
    found = []
    for hit in scenery.space.segment_query(start, end, 0, SLOW):
        part = scenery.obstacles[hit.shape]
        if part.id not in ignore and (back := hit.shape.segment_query(end, start)):
            found.append(Crossing(hit.alpha, max(1 - back.alpha, hit.alpha), part))
    if len(found) < 2:
        return found
    found.sort(key=lambda crossing: (crossing.part.key, crossing.enters, crossing.leaves))
    # The convex pieces of a hollow part are one crossing, and pay one toll.
    joined = found[:1]
    for crossing in found[1:]:
        last = joined[-1]
        if crossing.part is last.part and crossing.enters <= last.leaves + EPSILON:
            joined[-1] = Crossing(last.enters, max(last.leaves, crossing.leaves), last.part)
        else:
            joined.append(crossing)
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
        price = (finish - begin) * leg * rate
        if spent + price > allowance + EPSILON / 2:
            return begin + max(allowance - spent, 0.0) / (leg * rate), allowance
        spent += price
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


def leg_cost(scenery: Scenery, start: Point, end: Point, ignore: Collection[str]) -> float:
    return afford(scenery, start, end, inf, ignore)[1]
