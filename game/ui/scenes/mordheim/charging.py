"""Aiming a charge: whom it takes on, and its tip."""

from collections.abc import Callable, Sequence
from itertools import permutations
from math import dist

from game.board.lines import step
from game.board.measure import within
from game.board.spots import SNUG
from game.engine.actions import Move
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.wording import listed, upper_first
from game.rules.mordheim import previews
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.previews import ChargePlan
from game.rules.mordheim.warriors import Warrior
from game.ui.panels.tips import Tip
from game.ui.scenes.mordheim.forfeits import left_alone, once_made
from game.ui.scenes.mordheim.odds import odds_tip


def neighbours(
    battle: Battle,
    warrior: Warrior,
    targets: Sequence[PieceId],
    refusal: Callable[[Charge], Refusal | None],
) -> dict[PieceId, list[Warrior]]:
    """For each target, the others who could be charged with him."""
    found: dict[PieceId, list[Warrior]] = {}
    for one, other in permutations(battle.each(targets), 2):
        close = within(one, other, 2 * (warrior.radius + SNUG))
        if close and refusal(Charge(warrior.id, one.id, other.id)) is None:
            found.setdefault(one.id, []).append(other)
    return found


def second_enemy(target: Warrior, others: Sequence[Warrior], pointer: Point) -> PieceId:
    """The neighbour on whose side of the target the pointer is, or nobody."""

    def aside(other: Warrior) -> float:
        return dist(pointer, step(target.centre, other.centre, target.radius))

    return min(others, key=aside).id if others else ""


def charge_tip(battle: Battle, charge: Charge, plan: ChargePlan | None, caution: str) -> Tip:
    warrior, target = battle[charge.piece], battle[charge.target]
    odds = previews.charge_odds(battle, warrior, target, charge.also, plan)
    first = previews.forestalls(battle, warrior, plan.path[-1] if plan else warrior.centre, target)
    first = first and f"{target.name} {first}, which these odds leave out."
    shown = f"{warrior.name} comes out of hiding." * warrior.has("hidden")
    notes = _whom(battle, charge), first, caution, shown, *_on_the_way(battle, charge, plan)
    names = [battle[it].name for it in (charge.target, charge.also) if it]
    return odds_tip(f"Charge {listed(names)}", odds, " ".join(filter(None, notes)))


def _whom(battle: Battle, charge: Charge) -> str:
    """Why its blows would not fall on its target, if they would not."""
    target = battle[charge.target]
    if (struck := previews.first_struck(battle, target, charge.also)).id != target.id:
        return f"The odds are against {struck.name}, who must be fought first."
    return f"{target.name} will flee again before any blow." * previews.runs_on(battle, target)


def _on_the_way(battle: Battle, charge: Charge, plan: ChargePlan | None) -> list[str]:
    """All that its route would tell, which may be known only by measuring."""
    if not battle.free_measuring:
        return ["If he is in reach: it is measured once declared."]
    if plan is None:
        return []
    names = ", ".join(battle[it].name for it in plan.interceptors)
    alone = left_alone(battle, once_made(battle, [Move(charge.piece, plan.path)]))
    return [names and f"May intercept: {names}.", alone and f"{upper_first(alone)}."]
