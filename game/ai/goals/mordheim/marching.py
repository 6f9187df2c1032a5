"""Turns errands into one order that moves the whole warband, and then hides those who can."""

from msgspec.structs import replace

from game.ai.goals.mordheim import handlers
from game.ai.goals.mordheim.fire import gun_of
from game.ai.goals.mordheim.posts import Posting
from game.ai.goals.mordheim.striking import has_mark, safe_shots
from game.ai.goals.mordheim.tactics import PRESSING, Errand, Tactics
from game.ai.goals.mordheim.threats import Threats
from game.ai.goals.mordheim.traffic import MARGIN, Way, in_file, way_of
from game.ai.players import Choice
from game.board.lines import length
from game.board.measure import gap
from game.engine.actions import Move
from game.engine.errors import passes
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hiding import Hide
from game.rules.mordheim.movement import MoveTogether, check_move
from game.rules.mordheim.phases import movers
from game.rules.mordheim.shooting import ready_weapons
from game.rules.mordheim.warriors import Warrior

_WORTH_A_STEP, _PLAIN_TO_SEE = 0.3, 1.5


def march(tactics: Tactics) -> Choice | None:
    """Move all who have somewhere to go, the most urgent first. The order ends with anyone who
    is about to discover something, so that the others can act on it."""
    if _is_hiding(tactics):
        return None
    trial = tactics.battle.imagined()
    reasons: dict[Move, str] = {}
    order, threats = _marching_order(tactics), Threats(tactics)
    marchers = {it.id for it, _ in order}
    for warrior in tactics.own:
        if warrior.id not in marchers:
            threats.offer(warrior)
    for warrior, errand, way in in_file(tactics, trial, order):
        move, why = _move(threats, trial, warrior, errand, way)
        end = move.path[-1] if move else warrior.centre
        if heel := handlers.to_heel(tactics, trial, warrior, end):
            move, why = _move(threats, trial, warrior, heel, way_of(tactics, trial, warrior, heel))
        threats.offer(replace(warrior, at=move.path[-1]) if move else warrior)
        if move:
            reasons[move] = why
            if trial.halt(warrior, move.path):
                break
            trial.place(warrior.id, move.path[-1], deeds=("moved",))
    reasons = tactics.second_thoughts(reasons)
    return _as_one_order(reasons) if reasons else None


def _as_one_order(reasons: dict[Move, str]) -> Choice:
    """It is explained by its most urgent move that goes far enough to be seen."""
    enough = min(_PLAIN_TO_SEE, max(length(it.path) for it in reasons))
    lead = next(it for it in reasons if length(it.path) >= enough)
    if len(reasons) == 1:
        return Choice(lead, reasons[lead])
    reason = f"{reasons[lead]} In all, {len(reasons)} move as drawn."
    return Choice(MoveTogether(tuple(reasons)), reason, lead.piece)


def _marching_order(tactics: Tactics) -> list[tuple[Warrior, Errand]]:
    """Those in front go first, to clear the way. A beast goes last, to follow his handler."""
    battle = tactics.battle
    minders = handlers.minders(tactics, able := movers(battle))
    errands = [(it, minders.get(it.id) or tactics.errand(it)) for it in able]
    errands = [(it, errand) for it, errand in errands if _sets_out(tactics, it, errand)]

    def rank(job: tuple[Warrior, Errand]) -> tuple[float, ...]:
        warrior, errand = job
        return handlers.is_beast(warrior), -errand.urgency, gap(warrior, errand.goal_in(battle))

    return sorted(errands, key=rank)


def _sets_out(tactics: Tactics, warrior: Warrior, errand: Errand) -> bool:
    if errand.goal is None or (warrior.touching and errand.urgency < PRESSING):
        return False
    if tactics.overlooks(warrior, "run") and tactics.overlooks(warrior, "walk"):
        return False
    if tactics.is_shy(errand) or not errand.shoots:
        return True
    return not has_mark(tactics, gun_of(warrior, ready_weapons(tactics.battle, warrior)))


def _move(
    threats: Threats, trial: Battle, warrior: Warrior, errand: Errand, way: Way
) -> tuple[Move | None, str]:
    """His move, if he has one, and the reason for it."""
    tactics, reason, path = threats.tactics, errand.reason, way.path
    if way.allowance and tactics.is_shy(errand):
        posting = Posting(threats, trial, warrior, errand, errand.goal_in(trial))
        path, _, aside = posting.best(path, way.allowance)
        if aside:
            reason = f"{warrior.name} is better placed there against a charge or a shot."
            reason = f"{tactics.reason_to_wait()} {reason}".strip()
    least = MARGIN if errand.urgency >= PRESSING or errand.inches < 0.5 else _WORTH_A_STEP
    move = Move(warrior.id, path)
    return move if length(path) > least and passes(check_move, trial, move) else None, reason


def hide(tactics: Tactics) -> Choice | None:
    """Have one who is in an enemy's range or reach hide, unless he will give himself away by
    shooting. Those who have stood still go first."""
    if not tactics.style.weighs_odds:
        return None
    threats = Threats(tactics)
    for warrior in sorted(tactics.own, key=lambda it: it.spent):
        in_range = any(gun.harm(tactics.judged(warrior, gun.shooter)) for gun in threats.guns)
        hides = (in_range or threats.within(warrior, 0)) and tactics.allows(Hide(warrior.id))
        if hides and not any(safe_shots(tactics, warrior)):
            return Choice(Hide(warrior.id), f"Hide {warrior.name} from shots and charges.")
    return None


def _is_hiding(tactics: Tactics) -> bool:
    """Whether one has given up his move to hide, which shows that the marching is over."""
    return any(it.has("hidden") and it.has("moved") and not it.spent for it in tactics.own)
