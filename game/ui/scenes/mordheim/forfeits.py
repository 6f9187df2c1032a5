"""What a move would gain, risk or give up, for its label."""

from collections.abc import Sequence

from game.board.measure import within
from game.engine.actions import Move
from game.engine.wording import listed, percent
from game.rules.mordheim.attacks import chance_to_clear
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.combat import tests_alone
from game.rules.mordheim.hiding import spotter, why_not_hide
from game.rules.mordheim.movement import RUNNING, gait_for
from game.rules.mordheim.shooting import ready_weapons


def doused(battle: Battle, moves: Sequence[Move]) -> str:
    """Part of a label: the burning friend whom a warrior would come to stand beside."""
    if len(moves) != 1 or (warrior := battle[moves[0].piece]).has("animal"):
        return ""
    there = warrior.placed(moves[0].path[-1])
    burning = (it for it in battle.warriors(warrior.seat) if it.has("ablaze") and it != warrior)
    friend = next((it for it in burning if within(there, it, BESIDE)), None)
    return f" · helps to put {friend.name} out next turn" if friend and warrior.standing else ""


def risked(battle: Battle, moves: Sequence[Move]) -> str:
    """Part of a label: the tests on the way, for the mover who is least likely to pass them."""
    each = (battle.hurdles(battle[it.piece], it.path) for it in moves)
    tests = min(each, key=chance_to_clear, default=())
    return f" · {percent(chance_to_clear(tests))} to {tests[0].label.lower()}" if tests else ""


def left_alone(battle: Battle, moves: Sequence[Move]) -> str:
    """Part of a label: who would come to need an all-alone test, or be spared one."""
    own = battle.warriors(battle.state.seat)
    if len(moves) > 1 and not any(len(it.touching) > 1 for it in own):
        return ""  # Only a charger comes to blows, and he goes by himself.
    after = _after(battle, moves)
    changed = [it for it in own if tests_alone(battle, it) != tests_alone(after, after[it.id])]
    if left := [it.name for it in changed if not tests_alone(battle, it)]:
        return f" · leaves {listed(left)} all alone"
    return f" · {changed[0].name} is no longer all alone" if changed else ""


def concealment(battle: Battle, moves: Sequence[Move]) -> str:
    """Part of a label: who would be hidden no longer, or whether a lone mover could then hide."""
    hidden = [it for it in moves if battle[it.piece].has("hidden")]
    if not hidden and (len(moves) != 1 or is_a_run(battle, moves[0])):
        return ""
    after = _after(battle, moves)
    if not hidden:
        return " · may hide here" * (why_not_hide(after, after[moves[0].piece]) is None)
    seen = sum(is_a_run(battle, it) or bool(spotter(after, after[it.piece])) for it in hidden)
    return f" · {f'{seen} ' * (len(moves) > 1)}no longer hidden" if seen else ""


def _after(battle: Battle, moves: Sequence[Move]) -> Battle:
    after = battle.imagined()
    for move in moves:
        after.place(move.piece, move.path[-1])
    return after


def given_up(battle: Battle, moves: Sequence[Move], charges: int) -> str:
    """The end of a label: so many charges of others, and the shots of those who move."""
    counts = (charges, "charge"), (sum(_loses_a_shot(battle, it) for it in moves), "shot")
    lost = [f"{count} {thing}{'s' if count > 1 else ''}" for count, thing in counts if count]
    return f" · gives up {' and '.join(lost)}" if lost else ""


def is_a_run(battle: Battle, move: Move) -> bool:
    warrior = battle[move.piece]
    return gait_for(warrior, battle.table(warrior.seat).cost(move.path)) is RUNNING


def _loses_a_shot(battle: Battle, move: Move) -> bool:
    """Whether it bars his shooting, and ends with an enemy in range."""
    warrior = battle[move.piece]
    if not (weapons := ready_weapons(battle, warrior)):
        return False
    if not (is_a_run(battle, move) or all("move-or-fire" in it.rules for it in weapons)):
        return False
    there, most = warrior.placed(move.path[-1]), max(it.range for it in weapons)
    return any(within(there, it, most) for it in battle.enemies(warrior))
