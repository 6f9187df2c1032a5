"""What a click would do, worked out by the rules' previews and ready to draw."""

import dataclasses
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.board.sight import Sight
from game.engine.actions import Action
from game.engine.records import Point
from game.engine.wording import percent
from game.rules.alkemy import blows, odds, previews
from game.rules.alkemy.authority import Command
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.casting import Cast
from game.rules.alkemy.charges import STEALTH_RANGE, Charge, Engage, engage_route
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import Run
from game.rules.alkemy.shooting import Shoot
from game.rules.alkemy.shots import cover_throw
from game.ui.kit import theme
from game.ui.kit.theme import Colour
from game.ui.panels.tips import Tip, TipRow
from game.ui.scenes.alkemy.adjutant import Guess
from game.ui.scenes.alkemy.odds import cast_tip, melee_tip, shot_tip
from game.ui.scenes.marks import RUNNING, WALKING, inches

Aimed = Charge | Engage | Fight | Shoot | Cast | Command
"""The orders that are given by clicking a miniature."""


class Intent(Struct, frozen=True):
    action: Action
    tip: Tip | None = None
    path: Sequence[Point] = ()
    label: str = ""
    colour: Colour = theme.GOLD
    sight: Sight | None = None


def moving(battle: Battle, mover: Miniature, goal: Point) -> Intent | None:
    """A walk or a run to the goal, or as far toward it as one goes. Only the move is measured."""
    x, y = battle.table.kept_on(goal, mover.radius)
    plan = previews.plan_move(battle, mover.id, (x, y))
    if plan is None:
        return None
    gait, colour = ("Run", RUNNING) if isinstance(plan.action, Run) else ("Walk", WALKING)
    tip = None
    if plan.slips_away is not None:
        note = "Otherwise its adversaries strike as it leaves."
        chance = percent(plan.slips_away)
        tip = Tip("Break out", "To get away clean", chance, (), note, "alkemy.disengage")
    # Rounding must not make a run look as short as a walk, or a step look like none.
    shown = max(plan.route.cost, 0.1 + mover.profile.walk * isinstance(plan.action, Run))
    return Intent(plan.action, tip, plan.route.path, f"{gait} {inches(shown)}", colour)


def aimed(battle: Battle, order: Aimed, target: Miniature, guess: Guess = "by eye") -> Intent:
    """A legal order at a miniature."""
    own = battle.pieces[order.piece]
    match order:
        case Charge():
            return _charging(battle, order, own)
        case Engage():
            return _engaging(battle, order, own, target)
        case Shoot():
            shot = previews.preview_shot(battle, own.id, target.id)
            if not order.marksman:
                shot = dataclasses.replace(shot, cover_save=odds.success(cover_throw(target)))
            return Intent(order, shot_tip(shot, own, target, guess), sight=shot.sight)
        case Cast():
            cast = previews.preview_cast(battle, order)
            sight = cast.sight if cast.sight and cast.sight.clear else None
            return Intent(order, cast_tip(cast, target), sight=sight)
        case Command():
            rule = "alkemy.authority"
            return Intent(order, Tip(f"Command {target.name}", "One action, free", rule=rule))
        case Fight() if not blows.can_strike(own, target):
            rule, note = blows.barred_by(battle, blows.Exchange(own.id, target.id), own.id)
            return Intent(order, Tip(f"Fight {target.name}", note=note, rule=rule))
    return Intent(order, melee_tip(battle, order))


def _engaging(battle: Battle, order: Engage, own: Miniature, target: Miniature) -> Intent:
    tip, route = melee_tip(battle, order), engage_route(battle, own, target)
    if route and (chance := previews.clean_getaway(battle, own, route.end)) is not None:
        row = TipRow("Gets clear of the others", percent(chance), True, rule="alkemy.disengage")
        tip = replace(tip, rows=[row, *tip.rows])
    return Intent(order, tip)


def _charging(battle: Battle, order: Charge, own: Miniature) -> Intent:
    charge, tip = previews.preview_charge(battle, order), melee_tip(battle, order)
    if charge.nerve is not None:
        nerve = TipRow("Overcomes Immunity", percent(charge.nerve), True, rule="alkemy.immunity")
        tip = replace(tip, rows=[nerve, *tip.rows])
    if charge.route is not None:
        return Intent(order, tip, charge.route.path, f"Charge {inches(charge.route.cost)}")
    reach = ", plus Reach" if own.has("reach") and not order.contact else ""
    goes = f"A charge goes {inches(own.profile.charge)}{reach}."
    if battle.pieces[order.target].has("stealth"):
        goes = f"Stealth foils a charge from more than {inches(STEALTH_RANGE)} away."
    note = (
        f"{goes} It is measured once declared: "
        f"if it falls short, {own.name} cannot attack this turn."
    )
    tip = replace(tip, subtitle=f"{tip.subtitle}, if it reaches", note=note)
    return Intent(order, tip, sight=charge.sight if charge.sight.clear else None)
