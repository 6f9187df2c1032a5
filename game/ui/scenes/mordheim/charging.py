"""The tip of a charge that may be declared."""

from game.engine.actions import Move
from game.engine.wording import listed, upper_first
from game.rules.mordheim import previews
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.previews import ChargePlan
from game.ui.panels.tips import Tip
from game.ui.scenes.mordheim.forfeits import left_alone, once_made
from game.ui.scenes.mordheim.odds import odds_tip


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
