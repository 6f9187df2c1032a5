"""An activation: action points, and the steps that two miniatures on one card take together."""

from collections.abc import Iterator
from random import Random
from typing import cast

from game.engine.actions import Action, Decision, Done, Option
from game.engine.errors import Refusal, passes
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.rules.alkemy import menu
from game.rules.alkemy.authority import as_order, commands
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import StandUp, Walk
from game.rules.alkemy.orders import Order
from game.rules.alkemy.shooting import Volley

RULE = "alkemy.activation"
STOP = "End the activation"


def check_order(battle: Battle, order: Order, miniature: Miniature, ap: int) -> None:
    """Refuse an order that the miniature could not carry out with so many action points."""
    if miniature.down and not isinstance(order, StandUp):
        raise Refusal("alkemy.violent-gust", f"{miniature.name} is down and must first stand up.")
    if order.cost > ap:
        reason = f"That takes {order.cost} AP, and {miniature.name} has {ap} to spend."
        raise Refusal("alkemy.action-points", reason)
    order.check(battle, miniature)


def extras(battle: Battle, miniature: Miniature) -> Iterator[Option]:
    """The orders open to it that cost nothing."""
    yield from menu.free_orders(battle, miniature)
    yield from commands(battle, miniature)


def can_act(battle: Battle, miniature: Miniature, ap: int) -> bool:
    if ap > 0 and menu.has_action(battle, miniature):
        return True
    return bool(miniature.profile.skills or miniature.profile.alchemy) and any(
        extras(battle, miniature)
    )


def suggestions(battle: Battle, miniatures: list[Miniature], rng: Random) -> Iterator[Action]:
    for miniature in rng.sample(miniatures, len(miniatures)):
        if miniature.has("authority") and (not miniature.ap or rng.random() < 0.3):
            orders = [option.action for option in commands(battle, miniature)]
            yield from rng.sample(orders, len(orders))
        yield from menu.suggestions(battle, miniature, rng)


def take(battle: Battle, order: Order) -> Step[Battle] | None:
    """Pay for an order and declare it."""
    miniature = battle.pieces[order.piece]
    if order.cost:
        ap = miniature.ap - (0 if order.pays_later else order.cost)
        miniature = battle.change(order.piece, ap=ap, actions=miniature.actions + 1)
    return order.declare(battle, miniature)


def _owes_action(battle: Battle, miniature: Miniature) -> bool:
    return not miniature.actions and miniature.ap > 0 and menu.has_action(battle, miniature)


def _check_stop(battle: Battle, miniatures: list[Miniature]) -> None:
    """One that has not acted yet may walk on the spot, if it is free to walk."""
    for it in miniatures:
        if _owes_action(battle, it) and (it.foes or it.down or it.halted):
            raise Refusal(RULE, f"{it.name} is activated, and must take at least one action.")


def _stop(battle: Battle, miniatures: list[Miniature]) -> None:
    for miniature in miniatures:
        if _owes_action(battle, miniature):
            take(battle, Walk(miniature.id, (miniature.centre,)))
        battle.change(miniature.id, active=False)


def _stop_option(battle: Battle, label: str, miniatures: list[Miniature]) -> tuple[Option, ...]:
    if not passes(_check_stop, battle, miniatures):
        return ()
    idle = " and ".join(it.name for it in miniatures if _owes_action(battle, it))
    hint = f"{idle} must act once, so 1 AP goes on standing still. " if idle else ""
    return (Option(label, Done(), f"{hint}Action points left over can pay for reactions."),)


class Act(Ask[Battle], frozen=True, tag="alkemy.act"):
    """The active miniatures take orders until they stop, or have nothing left to do."""

    def _acting(self, battle: Battle) -> list[Miniature]:
        return battle.active()

    def _able(self, battle: Battle) -> list[Miniature]:
        return [it for it in self._acting(battle) if can_act(battle, it, it.ap)]

    def forced(self, battle: Battle) -> Action | None:
        return None if self._able(battle) else Done()

    def decision(self, battle: Battle) -> Decision:
        able = self._able(battle)
        names = " or ".join(f"{it.name} ({it.ap} AP)" for it in able)
        return Decision(
            battle.state.seat,
            RULE,
            f"Give an order to {names}.",
            kind="path",
            options=_stop_option(battle, STOP, able),
            pieces=tuple(it.id for it in able),
        )

    def check(self, battle: Battle, action: Action) -> None:
        acting = self._acting(battle)
        if action == Done():
            _check_stop(battle, acting)
            return
        order = as_order(action)
        miniature = next((it for it in acting if order and it.id == order.piece), None)
        if order is None or miniature is None:
            names = " and ".join(it.name for it in acting)
            raise Refusal(RULE, f"Only {names} can take orders just now.")
        check_order(battle, order, miniature, miniature.ap)

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        if rng.random() < 0.1:
            yield Done()
        yield from suggestions(battle, self._able(battle), rng)
        yield Done()

    def answer(self, battle: Battle, action: Action) -> None:
        order = as_order(action)
        if order is None:
            _stop(battle, self._acting(battle))
            return
        battle.then(self)
        if rest := take(battle, order):
            battle.then(rest)
            number = battle.pieces[order.piece].actions
            if order.cost and any(it.actions < number for it in battle.active()):
                battle.then(Join(order.piece, number))


class Join(Act, frozen=True, tag="alkemy.join"):
    """The other miniature on the card declares, up to the step whose first action lies below."""

    declared: PieceId
    number: int

    def _acting(self, battle: Battle) -> list[Miniature]:
        return [it for it in battle.active() if it.actions < self.number]

    def decision(self, battle: Battle) -> Decision:
        (partner,) = self._acting(battle)
        return Decision(
            partner.seat,
            "alkemy.shared-card",
            f"{partner.name} shares a card with {battle.pieces[self.declared].name}, and must "
            "declare its action too before any dice are rolled.",
            kind="path",
            options=_stop_option(battle, f"{partner.name} stops", [partner]),
            pieces=(partner.id,),
        )

    def answer(self, battle: Battle, action: Action) -> None:
        order = as_order(action)
        if order is None:
            _stop(battle, self._able(battle))
            return
        rest = take(battle, order)
        if battle.pieces[order.piece].actions < self.number:
            battle.then(*([rest] if rest else []), self)
        elif rest:
            held = cast("Step[Battle]", battle.state.steps.pop())
            if isinstance(held, Volley) and isinstance(rest, Volley):
                battle.then(Volley(held.shots + rest.shots))
            else:
                battle.then(held, rest)
