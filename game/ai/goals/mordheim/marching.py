"""Turns errands into one order that moves the whole warband."""

from game.ai.goals.mordheim.striking import has_fair_shot
from game.ai.goals.mordheim.tactics import PRESSING, Errand, Tactics
from game.ai.players import Choice
from game.board.lines import Polyline, length
from game.board.measure import Thing, gap
from game.board.paths import advance
from game.engine.actions import Move
from game.engine.errors import Refusal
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
    least = _MARGIN if errand.urgency >= PRESSING or errand.inches < 0.5 else _WORTH_A_STEP
    return _legal(trial, warrior, path) if length(path) > least else None


def _legal(battle: Battle, warrior: Warrior, path: Polyline) -> Move | None:
    move = Move(warrior.id, path)
    try:
        check_move(battle, move)
    except Refusal:
        return None
    return move
