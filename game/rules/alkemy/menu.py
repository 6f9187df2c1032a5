"""The orders open to a miniature, as buttons, and some moves for a player who asks for one."""

from collections.abc import Iterator
from math import dist, tau
from random import Random
from typing import cast

from game.board.lines import polar, step
from game.board.measure import gap
from game.engine.actions import Option
from game.rules.alkemy.alchemy import COMPONENT, Concentrate, HandOver, Harvest, capacity, crop
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.casting import Cast, castable, possible_targets
from game.rules.alkemy.charges import Charge, Engage
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.formulas import FORMULAS
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import Run, StandUp, Walk
from game.rules.alkemy.orders import Order
from game.rules.alkemy.shooting import Shoot

_ERROR = 0.2
"""How far off the eye of a player who picks among suggestions may be."""


def actions(battle: Battle, miniature: Miniature) -> Iterator[Option]:
    """Its legal 1 AP actions other than walking, lazily, whatever action points it has."""
    return _legal(battle, miniature, _actions(battle, miniature))


def free_orders(battle: Battle, miniature: Miniature) -> Iterator[Option]:
    """What it could harvest or hand over."""
    return _legal(battle, miniature, _free_orders(battle, miniature))


def has_action(battle: Battle, miniature: Miniature) -> bool:
    """One that may move can always walk on the spot, or else fight."""
    return not miniature.halted or next(actions(battle, miniature), None) is not None


def _legal(battle: Battle, miniature: Miniature, options: Iterator[Option]) -> Iterator[Option]:
    return (it for it in options if cast("Order", it.action).allowed(battle, miniature))


def _actions(battle: Battle, miniature: Miniature) -> Iterator[Option]:
    piece, profile = miniature.id, miniature.profile
    if miniature.down:
        yield Option("Stand up", StandUp(piece))
        return
    yield from battle.errands(miniature)
    for foe in battle.adversaries(miniature):
        yield Option(f"Fight {foe.name}", Fight(piece, foe.id))
        yield Option(f"Engage {foe.name}", Engage(piece, foe.id), "Close in, with a free card.")
    if profile.alchemy:
        yield Option("Concentrate", Concentrate(piece), "One more level of concentration.")
        for key in castable(miniature):
            formula = FORMULAS[key]
            for target in possible_targets(battle, miniature, formula):
                on = "" if formula.on == "aura" else f" on {target.name}"
                yield Option(f"{formula.name}{on}", Cast(piece, key, target.id), formula.summary)
    if miniature.foes:
        return
    for enemy in battle.enemies(miniature) if profile.weapon else ():
        yield Option(f"Shoot {enemy.name}", Shoot(piece, enemy.id))
    for enemy in () if miniature.halted else battle.enemies(miniature):
        yield Option(f"Charge {enemy.name}", Charge(piece, enemy.id))


def _free_orders(battle: Battle, miniature: Miniature) -> Iterator[Option]:
    if miniature.down or not capacity(miniature):
        return
    if miniature.active and "harvest" not in miniature.used:
        for marker in battle.terrain.values():
            if marker.kind == COMPONENT and dist(marker.at, miniature.centre) < 3:
                label = f"Harvest {crop(miniature, marker)} components"
                yield Option(label, Harvest(miniature.id, marker.id), "Free.")
    if miniature.has("lackey") and miniature.components:
        for friend in battle.friends(miniature):
            label = f"Hand the components to {friend.name}"
            yield Option(label, HandOver(miniature.id, friend.id), "Free.")


def suggestions(battle: Battle, miniature: Miniature, rng: Random) -> Iterator[Order]:
    """Orders that make some sense, in random order and not yet checked. The last is to stand."""
    kinds = [_some_actions, _some_actions, _some_moves]
    rng.shuffle(kinds)
    for kind in dict.fromkeys(kinds):
        yield from kind(battle, miniature, rng)
    yield Walk(miniature.id, (miniature.centre,))


def _some_actions(battle: Battle, miniature: Miniature, rng: Random) -> Iterator[Order]:
    options = [*_free_orders(battle, miniature), *_actions(battle, miniature)]
    rng.shuffle(options)
    hopeless = []
    for order in (cast("Order", option.action) for option in options):
        if isinstance(order, (Charge, Shoot, Cast)):
            guess = gap(miniature, battle.pieces[order.target]) * (1 + rng.uniform(-_ERROR, _ERROR))
            if guess > _range(miniature, order):
                hopeless.append(order)
                continue
            if isinstance(order, Shoot):
                order = Shoot(order.piece, order.target, round(max(guess, 0), 1))
        yield order
    if miniature.halted:
        yield from hopeless


def _range(miniature: Miniature, order: Charge | Shoot | Cast) -> float:
    if isinstance(order, Cast):
        return FORMULAS[order.formula].range
    weapon = miniature.profile.weapon
    return weapon.range if weapon and isinstance(order, Shoot) else miniature.profile.charge + 1


def _some_moves(battle: Battle, miniature: Miniature, rng: Random) -> Iterator[Order]:
    if miniature.halted or miniature.down:
        return
    here, table = miniature.centre, battle.table
    sights = [*battle.landmarks(), *(enemy.centre for enemy in battle.enemies(miniature))]
    goals = [*rng.sample(sights, min(len(sights), 1)), polar(here, rng.uniform(0, tau), 20)]
    rng.shuffle(goals)
    for goal in goals:
        kind = Run if miniature.ap > 1 and rng.random() < 0.3 else Walk
        allowance = miniature.profile.run if kind is Run else miniature.profile.walk
        line = (here, step(here, goal, min(allowance, dist(here, goal) - 1.3)))
        path = table.until_spent(table.until_blocked(miniature, line), allowance)
        if dist(here, path[-1]) > 0.3:
            yield kind(miniature.id, path)
