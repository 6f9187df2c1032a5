"""What the window shows before an order is given. Nothing here changes the state.

Whatever depends on the distance to an enemy is None unless measuring is free.
"""

from dataclasses import dataclass
from math import prod

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.board.bases import Disc
from game.board.measure import gap, within
from game.board.paths import Route
from game.board.placing import grown
from game.board.reach import reach
from game.board.shapes import Footprint
from game.board.sight import Sight
from game.engine.actions import Action, Move, Option
from game.engine.errors import passes
from game.engine.records import PieceId, Point
from game.engine.steps import Ask
from game.rules.alkemy import menu, odds, routes, skills
from game.rules.alkemy.activation import extras
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.blows import can_strike
from game.rules.alkemy.casting import Cast, casting_throw, price
from game.rules.alkemy.charges import Charge, charge_route, immune
from game.rules.alkemy.dice import Blow, Symbol, Throw, symbol
from game.rules.alkemy.escapes import Dodge
from game.rules.alkemy.formulas import FORMULAS, Formula
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import Run, quickest, resisting
from game.rules.alkemy.profiles import FormulaId
from game.rules.alkemy.rolls import Rolling
from game.rules.alkemy.shots import cover_throw, has_marksman_left, shot_blow, weapon_of
from game.rules.alkemy.sight import Cover, covers, look, sees


def _legal(battle: Battle, action: Action) -> bool:
    steps = battle.state.steps
    if not steps or not isinstance(steps[-1], Ask):
        return False
    return passes(steps[-1].check, battle, action)


def orders(battle: Battle, piece: PieceId) -> list[Option]:
    """Every order but a walk or a run that this miniature could be given now."""
    miniature = battle.pieces[piece]
    if miniature.at is None:
        return []
    options = (*extras(battle, miniature), *menu.actions(battle, miniature))
    return [option for option in options if _legal(battle, option.action)]


def allowances(battle: Battle, piece: PieceId) -> tuple[float, float]:
    """The inches that it could walk and run now; 0 where it cannot."""
    miniature, steps = battle.pieces[piece], battle.state.steps
    if miniature.at is None or not steps:
        return 0, 0
    if isinstance(steps[-1], Dodge):
        return (miniature.profile.walk if steps[-1].piece == piece else 0), 0

    def open_to(kind: type[Move | Run]) -> bool:
        # Standing still in contact is refused for the contact, so a lone copy is asked instead.
        alone = battle.imagined()
        for foe in miniature.foes:
            alone.change(foe, at=None)
        return _legal(alone, kind(piece, (miniature.centre,)))

    return miniature.profile.walk * open_to(Move), miniature.profile.run * open_to(Run)


def reach_area(battle: Battle, piece: PieceId, allowance: float) -> BaseGeometry:
    """Where the centre of its base can get to. For Leap, it adds one jump from where it stands."""
    miniature, table = battle.pieces[piece], battle.table
    area: BaseGeometry = reach(table, miniature, allowance)
    if not miniature.has("leap"):
        return area
    radius, here = miniature.radius, shapely.Point(miniature.centre)
    landing: BaseGeometry = here.buffer(min(allowance, miniature.profile.walk))
    landing &= shapely.box(radius, radius, table.width - radius, table.height - radius)
    for obstacle in table.obstacles_near(miniature, allowance):
        thing = obstacle.thing
        if not obstacle.effect.stops_bases or obstacle.id == piece:
            continue
        if isinstance(thing, Footprint):
            landing -= grown(thing, radius)
        else:
            landing -= shapely.Point(thing.centre).buffer(thing.radius + radius)
    return area | landing


class MovePlan(Struct, frozen=True):
    action: Move | Run
    route: Route
    allowance: float
    arrives: bool
    """Otherwise it goes as far toward the goal as it can."""
    slips_away: float | None
    """The chance of leaving its combat without a parting blow, if it has to roll."""


def plan_move(battle: Battle, piece: PieceId, goal: Point) -> MovePlan | None:
    """A walk to the goal, or else a run to it, or else the longest move toward it."""
    miniature = battle.pieces[piece]
    walk, run = allowances(battle, piece)
    if not walk:
        return None
    longest = max(walk, run)
    route = routes.route_to(battle, miniature, goal, longest)
    arrives = route is not None and not routes.touched_enemy(battle, miniature, goal)
    if route is None or not arrives:
        route = routes.advance(battle, miniature, Disc(goal), longest)
    escape = clean_getaway(battle, miniature, route.end)
    if route.cost <= walk + 1e-6:
        return MovePlan(Move(piece, route.path), route, walk, arrives, escape)
    return MovePlan(Run(piece, route.path), route, run, arrives, escape)


def clean_getaway(battle: Battle, miniature: Miniature, to: Point) -> float | None:
    """The chance of getting there without a parting blow, if it has to roll."""
    if not (foes := resisting(battle, miniature, to)):
        return None
    if not any(can_strike(it, miniature) for it in foes):
        return 1.0
    return odds.opposed(*map(skills.reflexes_throw, (miniature, quickest(miniature, foes))))


def distance(battle: Battle, one: PieceId, other: PieceId) -> float | None:
    """Inches from base to base. Between enemies it is hidden, unless they are fighting or one
    with Reach is near enough to use it."""
    a, b = battle.pieces[one], battle.pieces[other]
    known = a.seat == b.seat or other in a.foes or (a.has("reach") and within(a, b, 1))
    return max(gap(a, b), 0.0) if known or battle.free_measuring else None


class ChargePreview(Struct, frozen=True):
    sight: Sight
    sees: bool
    """Or needs no sight."""
    reaches: bool | None
    route: Route | None
    nerve: float | None
    """The chance of overcoming the Immunity of every target that has any."""


def preview_charge(battle: Battle, order: Charge) -> ChargePreview:
    charger = battle.pieces[order.piece]
    targets = [battle.pieces[it] for it in (order.target, *order.also)]
    route = charge_route(battle, charger, targets, order.contact) if battle.free_measuring else None
    own = skills.mind_throw(battle, charger)
    nerves = [odds.opposed(own, skills.mind_throw(battle, it)) for it in targets if immune(it)]
    return ChargePreview(
        look(battle, charger, targets[0]),
        charger.has("leap") or all(sees(battle, charger, it) for it in targets),
        route is not None if battle.free_measuring else None,
        route,
        prod(nerves) if nerves else None,
    )


@dataclass(frozen=True)
class ShotPreview:
    sight: Sight
    sees: bool
    covers: tuple[Cover, ...]
    cover_save: float
    """The chance that cover stops a hit; 0 if there is none, or Marksman will ignore it."""
    aimed: Blow
    unaimed: Blow
    """`odds.success(blow.throw)` and `odds.damage(blow)` give their chances."""
    in_range: bool | None
    point_blank: bool | None
    endangers: tuple[str, ...] = ()
    """The names of the shooter's friends, one of whom takes a hit that cover stops."""


def preview_shot(battle: Battle, piece: PieceId, at: PieceId) -> ShotPreview:
    shooter, target = battle.pieces[piece], battle.pieces[at]
    found = tuple(covers(battle, shooter, target))
    close = _in_range(battle, shooter, target, shooter.profile.charge)
    takers = ([battle.pieces[it] for it in cover.takers] for cover in found)
    friends = next((it for it in takers if it and it[0].seat == shooter.seat), [])
    return ShotPreview(
        look(battle, shooter, target),
        sees(battle, shooter, target),
        found,
        odds.success(cover_throw(target)) if found and not has_marksman_left(shooter) else 0.0,
        shot_blow(battle, shooter, target, True, bool(close)),
        shot_blow(battle, shooter, target, False, bool(close)),
        _in_range(battle, shooter, target, weapon_of(shooter).range),
        close,
        tuple(it.name for it in friends),
    )


class CastPreview(Struct, frozen=True):
    formula: Formula
    components: int
    stones: int
    sight: Sight | None
    """None when the caster is its own target."""
    throw: Throw | None
    """None when no roll is needed."""
    in_range: bool | None
    outlook: str = ""
    """What it would do to this target, where that is not the same for all."""


def preview_cast(battle: Battle, order: Cast) -> CastPreview:
    caster, target = battle.pieces[order.piece], battle.pieces[order.target]
    formula = FORMULAS[order.formula]
    return CastPreview(
        formula,
        *price(caster, formula),
        None if target is caster else look(battle, caster, target),
        casting_throw(battle, caster, target) if formula.on == "enemy" else None,
        _in_range(battle, caster, target, formula.range),
        _outlook(order.formula, caster, target),
    )


def _outlook(formula: FormulaId, caster: Miniature, target: Miniature) -> str:
    match formula:
        case "animal-fury" if caster.yellow_ticked:
            return f"It deals {caster.yellow_ticked} damage."
        case "animal-fury":
            return f"It would deal no damage: {caster.name} has lost no yellow box."
        case "walosis-kiss" if not target.damage:
            return f"{target.name} has nothing to heal."
        case "uchronia" if target.uchronia:
            return f"{target.name} has a re-roll already, and they do not add up."
        case "violent-gust" if target.down:
            return f"{target.name} is down already."
        case "winds-influence" if target.winded:
            return f"The wind drags at {target.name} already."
    return ""


def _in_range(battle: Battle, own: Miniature, target: Miniature, inches: float) -> bool | None:
    known = battle.free_measuring or own.seat == target.seat
    return within(own, target, inches) if known else None


def dice_in_hand(battle: Battle) -> tuple[Throw, tuple[tuple[int, Symbol], ...]] | None:
    """The dice that the pending decision is about, if it is one of keeping or re-rolling."""
    step = battle.state.steps[-1] if battle.state.steps else None
    if not isinstance(step, Rolling) or not step.faces:
        return None
    throw = step.throw(battle)
    return throw, tuple((number, symbol(throw.colour, number)) for number in step.faces)
