"""Turns errands into one order that moves the whole warband."""

from collections.abc import Iterator
from math import ceil, tau

from game.ai.goals.mordheim.striking import has_fair_shot
from game.ai.goals.mordheim.tactics import PRESSING, Errand, Tactics
from game.ai.goals.mordheim.threats import exposure, has_prey, threats_to
from game.ai.players import Choice
from game.board.lines import Polyline, cut, length, polar
from game.board.measure import Thing, gap
from game.board.paths import advance
from game.engine.actions import Move
from game.engine.errors import passes
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import must_charge
from game.rules.mordheim.movement import (
    MoveTogether,
    check_move,
    double_allowance,
    walk_allowance,
    why_not_run,
)
from game.rules.mordheim.phases import movers
from game.rules.mordheim.travel import short_of_enemies
from game.rules.mordheim.warriors import Warrior

_WORTH_A_STEP = 0.3
_MARGIN = 0.001
_UNHURRIED = 0.02
_STRIDE = 0.5
_DIRECTIONS = 8


def march(tactics: Tactics) -> Choice | None:
    """Move all who have somewhere to go, the most urgent first. The order ends with anyone who
    is about to discover something, so that the others can act on it."""
    trial = tactics.battle.imagined()
    moves: list[Move] = []
    reason = ""
    for warrior, errand in _marching_order(tactics):
        if move := _move(tactics, trial, warrior, errand):
            moves.append(move)
            reason = reason or errand.reason
            if trial.halt(warrior, move.path):
                break
            trial.place(warrior.id, move.path[-1], deeds=("moved",))
    if not moves:
        return None
    return Choice(moves[0] if len(moves) == 1 else MoveTogether(tuple(moves)), reason)


def _marching_order(tactics: Tactics) -> list[tuple[Warrior, Errand]]:
    """Those in front go first, to clear the way."""
    battle = tactics.battle
    able = (it for it in movers(battle) if not must_charge(battle, it))
    errands = [(it, tactics.errand(it)) for it in able]
    errands = [(it, errand) for it, errand in errands if _sets_out(tactics, it, errand)]
    return sorted(errands, key=lambda it: (-it[1].urgency, gap(it[0], _goal(battle, it[1]))))


def _sets_out(tactics: Tactics, warrior: Warrior, errand: Errand) -> bool:
    if errand.goal is None or (warrior.touching and errand.urgency < PRESSING):
        return False
    if tactics.overlooks(warrior, "run") and tactics.overlooks(warrior, "walk"):
        return False
    if errand.shy and exposure(tactics, threats_to(tactics, warrior, 0), warrior):
        return True
    return not (errand.shoots and has_fair_shot(tactics, warrior))


def _goal(battle: Battle, errand: Errand) -> Thing:
    assert errand.goal is not None
    return battle[errand.goal] if isinstance(errand.goal, str) else errand.goal


def _move(tactics: Tactics, trial: Battle, warrior: Warrior, errand: Errand) -> Move | None:
    runs = why_not_run(trial, warrior) is None and not tactics.overlooks(warrior, "run")
    allowance = min(double_allowance(warrior) if runs else walk_allowance(warrior), errand.pace)
    if allowance <= _MARGIN:
        return None
    table, goal = trial.table(warrior.seat), _goal(trial, errand)
    path = advance(table, warrior, goal, allowance - _MARGIN, inches=errand.inches).path
    path = short_of_enemies(trial, warrior, path)
    if errand.shy and tactics.style.weighs_odds:
        path = _safest(tactics, trial, warrior, errand, path, allowance - _MARGIN)
    elif tactics.style.looks_ahead and errand.urgency <= _UNHURRIED:
        path = _best_placed(tactics, warrior, path)
    least = _MARGIN if errand.urgency >= PRESSING or errand.inches < 0.5 else _WORTH_A_STEP
    return _legal(trial, warrior, path) if length(path) > least else None


def _safest(
    tactics: Tactics,
    trial: Battle,
    warrior: Warrior,
    errand: Errand,
    way: Polyline,
    allowance: float,
) -> Polyline:
    """The whole way, a part of it or a step aside: whichever gains most for the risk it runs."""
    threats = threats_to(tactics, warrior, allowance)

    def risk(path: Polyline) -> float:
        return exposure(tactics, threats, warrior.placed(path[-1]))

    if not risk(way):
        return way
    parts = [cut(way, n * _STRIDE) for n in range(ceil(length(way) / _STRIDE) + 1)]
    options = [(length(it), it) for it in parts]
    if risk(parts[0]):
        goal = _goal(trial, errand)
        left = gap(warrior, goal)
        asides = _steps_aside(trial, warrior, allowance)
        options += [(min(left - gap(warrior.placed(it[-1]), goal), 0), it) for it in asides]
    return max(options, key=lambda it: it[0] * errand.urgency - risk(it[1]))[1]


def _best_placed(tactics: Tactics, warrior: Warrior, way: Polyline) -> Polyline:
    """Stop short where he cannot be charged, if he could himself charge from there next turn."""
    threats = threats_to(tactics, warrior, length(way))
    if exposure(tactics, threats, warrior.placed(way[-1])):
        for n in range(ceil(length(way) / _STRIDE) - 1, 1, -1):
            there = warrior.placed((part := cut(way, n * _STRIDE))[-1])
            if not exposure(tactics, threats, there):
                return part if has_prey(tactics, warrior, there) else way
    return way


def _steps_aside(battle: Battle, warrior: Warrior, allowance: float) -> Iterator[Polyline]:
    table = battle.table(warrior.seat)
    for n in range(_DIRECTIONS):
        line = warrior.centre, polar(warrior.centre, tau * n / _DIRECTIONS, allowance)
        path = table.until_spent(table.until_blocked(warrior, line), allowance)
        yield from (path, cut(path, length(path) / 2))


def _legal(battle: Battle, warrior: Warrior, path: Polyline) -> Move | None:
    move = Move(warrior.id, path)
    return move if passes(check_move, battle, move) else None
