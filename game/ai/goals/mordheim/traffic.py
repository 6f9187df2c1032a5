"""Gets a warband through narrow places: who goes first, and when to queue rather than go round."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from game.ai.goals.mordheim.handlers import is_beast
from game.ai.goals.mordheim.tactics import Errand, Tactics, is_free
from game.board.lines import Polyline, cut, length
from game.board.measure import Thing, distance
from game.board.paths import advance
from game.engine.records import PieceId
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.movement import double_allowance, walk_allowance, why_not_run
from game.rules.mordheim.previews import prudent_way
from game.rules.mordheim.travel import short_of_enemies
from game.rules.mordheim.warriors import Warrior

MARGIN = 0.001
_HELD_UP = 1.5
"""The inches that others must cost him before he waits for a friend to move."""
_MOVES_AHEAD = 2
"""How far along his way he looks for what blocks it."""


class Way(NamedTuple):
    path: Polyline
    """As far toward his goal as he gets this turn."""
    allowance: float
    free: Polyline = ()
    """The way that he would take across an empty table, if he is held up."""


def in_file(
    tactics: Tactics, trial: Battle, order: Iterable[tuple[Warrior, Errand]]
) -> Iterator[tuple[Warrior, Errand, Way]]:
    """Each in turn, with his way as the trial then stands. However urgent his errand, one who is
    held up by a friend lets that friend go first. A beast stays last, to follow his handler."""
    to_come = {warrior.id: (warrior, errand) for warrior, errand in order}
    while to_come:
        file = [to_come.pop(next(iter(to_come)))]
        while file:
            warrior, errand = file[-1]
            way = way_of(tactics, trial, warrior, errand)
            friends = (it for it, _ in to_come.values() if not is_beast(it))
            if friend := _first_across(trial, warrior, way.free, friends):
                file.append(to_come.pop(friend))
            else:
                yield *file.pop(), way


def way_of(tactics: Tactics, trial: Battle, warrior: Warrior, errand: Errand) -> Way:
    runs = why_not_run(trial, warrior) is None and not tactics.overlooks(warrior, "run")
    allowance = double_allowance(warrior) if runs else walk_allowance(warrior)
    if (allowance := min(allowance, errand.pace) - MARGIN) <= 0:
        return Way((warrior.centre,), 0.0)
    goal, inches = errand.goal_in(trial), errand.inches
    path = prudent_way(trial, warrior, goal, allowance, inches=inches)
    free: Polyline = ()
    if not _is_straight_there(path, goal, allowance):
        free = advance(trial.land, warrior, goal, allowance, inches=inches).path
        lost = dist(free[-1], path[-1])
        if lost > allowance:
            path = _queue(tactics, trial, warrior, errand, allowance) or path
        free = free if lost > _HELD_UP else ()
    return Way(short_of_enemies(trial, warrior, path), allowance, free)


def _is_straight_there(path: Polyline, goal: Thing, allowance: float) -> bool:
    gained = distance(path[0], goal) - distance(path[-1], goal)
    return length(path[:2]) >= allowance - MARGIN and gained > allowance / 2


def _first_across(
    trial: Battle, warrior: Warrior, path: Polyline, others: Iterable[Warrior]
) -> PieceId | None:
    hit = trial.land.with_bases(others).sweep(warrior, path) if path else None
    return hit.id if hit and hit.obstacle.is_base else None


def _queue(
    tactics: Tactics, trial: Battle, warrior: Warrior, errand: Errand, allowance: float
) -> Polyline | None:
    """The way toward a friend who is passing through, and so will be gone next turn. One who
    advances warily in the ranks also waits behind a friend who has gone as far as he dares."""
    goal, ahead = errand.goal_in(trial), _MOVES_AHEAD * allowance
    free = advance(trial.land, warrior, goal, ahead, inches=errand.inches).path
    hit = trial.table(warrior.seat).sweep(warrior, free)
    if hit is None or not hit.obstacle.is_base:
        return None
    friend = trial.pieces[hit.id]
    wary = tactics.is_shy(errand) and not errand.detached
    if not (friend.seat == warrior.seat and is_free(friend) and (wary or friend.has("moved"))):
        return None
    path = trial.land.until_spent(cut(free, max(hit.distance - MARGIN, 0)), allowance)
    return None if trial.hurdles(warrior, path) else path
