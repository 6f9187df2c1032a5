"""What a move would gain, risk or give up. Each gives a part of its label, or nothing."""

from collections.abc import Collection, Sequence

from game.board.measure import within
from game.engine.actions import Move
from game.engine.records import PieceId
from game.engine.wording import counted, listed, percent, upper_first
from game.rules.mordheim.attacks import chance_to_clear
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.combat import must_test_alone
from game.rules.mordheim.hiding import spotter, why_not_hide
from game.rules.mordheim.movement import RUNNING, gait_for
from game.rules.mordheim.shooting import ready_weapons


def strung(*parts: str) -> str:
    """A label, from those of its parts that have anything to say."""
    return upper_first(" · ".join(filter(None, parts)))


def once_made(battle: Battle, moves: Sequence[Move]) -> Battle:
    """The battle with each mover at the end of his path, and no dice rolled."""
    after = battle.imagined()
    for move in moves:
        warrior = battle[move.piece]
        unseen = warrior.secret and battle.stays_secret(warrior, move.path)
        after.place(move.piece, move.path[-1], known_to=warrior.known_to if unseen else None)
    return after


def running(battle: Battle, runners: Collection[PieceId], company: int) -> str:
    """Those who would run, of a group of so many."""
    if len(runners) == 1:
        return f"{battle[next(iter(runners))].name} runs"
    return f"{'all' if len(runners) == company else len(runners)} run" if runners else ""


def doused(battle: Battle, moves: Sequence[Move]) -> str:
    """The burning friend whom a warrior would come to stand beside."""
    if len(moves) != 1 or (warrior := battle[moves[0].piece]).has("animal"):
        return ""
    there = warrior.placed(moves[0].path[-1])
    burning = (it for it in battle.warriors(warrior.seat) if it.has("ablaze") and it != warrior)
    friend = next((it for it in burning if within(there, it, BESIDE)), None)
    return f"helps to put {friend.name} out next turn" if friend and warrior.standing else ""


def risked(battle: Battle, moves: Sequence[Move]) -> str:
    """The tests on the way, for the mover who is least likely to pass them."""
    each = (battle.hurdles(battle[it.piece], it.path) for it in moves)
    tests = min(each, key=chance_to_clear, default=())
    return f"{percent(chance_to_clear(tests))} to {tests[0].label.lower()}" if tests else ""


def left_alone(battle: Battle, after: Battle) -> str:
    """Who would come to need an all-alone test, or be spared one."""
    own = battle.warriors(battle.state.seat)
    changed = [
        it for it in own if must_test_alone(battle, it) != must_test_alone(after, after[it.id])
    ]
    if left := [it.name for it in changed if not must_test_alone(battle, it)]:
        return f"leaves {listed(left)} all alone"
    return f"{changed[0].name} is no longer all alone" if changed else ""


def concealment(
    battle: Battle, after: Battle, moves: Sequence[Move], runners: Collection[PieceId]
) -> str:
    """Who would be hidden no longer, or whether a lone mover could then hide."""
    staying = [it for it in moves if after[it.piece].at]
    if hidden := [it for it in staying if battle[it.piece].has("hidden")]:
        seen = sum(it.piece in runners or bool(spotter(after, after[it.piece])) for it in hidden)
        return f"{f'{seen} ' * (len(moves) > 1)}no longer hidden" if seen else ""
    walks = len(moves) == len(staying) == 1 and not runners
    return "may hide here" if walks and not why_not_hide(after, after[moves[0].piece]) else ""


def given_up(
    battle: Battle, moves: Sequence[Move], runners: Collection[PieceId], charges: int
) -> str:
    """So many charges of others, and the shots of those who move."""
    shots = sum(_loses_a_shot(battle, it, runs=it.piece in runners) for it in moves)
    counts = (charges, "charge"), (shots, "shot")
    lost = [counted(count, thing) for count, thing in counts if count]
    return f"gives up {listed(lost)}" if lost else ""


def is_a_run(battle: Battle, move: Move) -> bool:
    warrior = battle[move.piece]
    return gait_for(warrior, battle.table(warrior.seat).cost(move.path)) is RUNNING


def _loses_a_shot(battle: Battle, move: Move, *, runs: bool) -> bool:
    """Whether it bars his shooting, and ends with an enemy in range."""
    warrior = battle[move.piece]
    if not (weapons := ready_weapons(battle, warrior)):
        return False
    if not (runs or all("move-or-fire" in it.rules for it in weapons)):
        return False
    there, most = warrior.placed(move.path[-1]), max(it.range for it in weapons)
    return any(within(there, it, most) for it in battle.enemies(warrior))
