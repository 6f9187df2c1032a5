"""Hiding behind cover, and being spotted."""

from collections.abc import Iterable
from functools import partial
from itertools import compress
from math import dist
from operator import attrgetter, is_not
from typing import ClassVar

from game.board.horizon import Horizon
from game.board.measure import EPSILON
from game.board.table import Table
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.hide"
_NEAR_COVER = 1.0
_POST = attrgetter("at", "radius", "seat", "known_to", "stance", "conditions", "profile")
"""All that a warrior's seeing and being seen depend on."""
_HURRIED = frozenset(("ran", "charged", "failed-charge"))


class Hide(Order, frozen=True, tag="mordheim.hide"):
    """End a warrior's movement by hiding where he stands."""

    is_move: ClassVar[bool] = True

    piece: PieceId

    def check(self, battle: Battle) -> None:
        refuse(why_not_hide(battle, battle.own(self.piece, RULE)))

    def carry_out(self, battle: Battle) -> None:
        battle.mark(self.piece, "hidden")
        battle.did(self.piece, "moved")
        battle.tell(RULE, f"{battle[self.piece].name} hides", piece=self.piece)


def why_not_hide(battle: Battle, warrior: Warrior) -> Refusal | None:
    name = warrior.name
    if warrior.has("hidden") or warrior.secret:
        return Refusal(RULE, f"{name} is already out of sight.")
    if warrior.has_any(_HURRIED):
        return Refusal(RULE, f"{name} has run or charged, and has no time to hide.")
    if warrior.stance in ("stunned", "fleeing") or warrior.touching or warrior.has("stupefied"):
        return Refusal(RULE, f"{name} is in no state to hide.")
    if barred := battle.bars(warrior, "hide"):
        return barred
    parts = battle.land.parts_near(warrior, _NEAR_COVER)
    if not any(it.effect.cover or it.effect.stops_sight for it in parts):
        return Refusal(RULE, f"{name} must be within 1″ of cover to hide.")
    if enemy := spotter(battle, warrior):
        return Refusal(RULE, f"{enemy.name} would spot {name} there.")
    return None


def spotter(battle: Battle, warrior: Warrior) -> Warrior | None:
    """An enemy within his own Initiative in inches, or with a view of the whole warrior."""
    return _first_to_spot(battle.land, warrior, _fit_to_look(battle.enemies(warrior)))


def _fit_to_look(warriors: Iterable[Warrior]) -> list[Warrior]:
    return [
        it
        for it in warriors
        if it.seat is not None and it.known_to is None and it.stance != "stunned"
    ]


def _first_to_spot(land: Table, warrior: Warrior, lookouts: list[Warrior]) -> Warrior | None:
    at, seat, horizon = warrior.centre, warrior.seat, None
    for enemy in lookouts if seat is not None else ():
        if enemy.seat != seat:
            apart = dist(enemy.centre, at) - warrior.radius - enemy.radius
            if apart <= enemy.profile.initiative + EPSILON:
                return enemy
            horizon = horizon or land.scenery.recall(("horizon", at), partial(Horizon, at))
            if horizon.in_plain_view(land, enemy, warrior):
                return enemy
    return None


def spot_the_hidden(battle: Battle) -> None:
    """Between two moves few have shifted, so only the looks that are new are tried."""
    warriors = battle.warriors()
    if not (hidden := [it for it in warriors if "hidden" in it.conditions]):
        return
    settled: dict[PieceId, Warrior] = battle.recall("when none could be spotted", dict)
    before = map(settled.get, battle.lineup.present)
    changed = {it.id: it for it in compress(warriors, map(is_not, warriors, before))}
    shifted = {key: it for key, it in changed.items() if _has_shifted(settled.get(key), it)}
    land, newcomers = battle.land, _fit_to_look(shifted.values())
    for warrior in hidden:
        lookouts = _fit_to_look(battle.enemies(warrior)) if warrior.id in shifted else newcomers
        if enemy := _first_to_spot(land, warrior, lookouts):
            battle.unmark(warrior.id, "hidden")
            battle.tell(
                RULE, f"{enemy.name} spots {warrior.name}", piece=enemy.id, target=warrior.id
            )
            changed[warrior.id] = battle[warrior.id]
    settled.update(changed)
    if len(settled) > len(warriors):
        for gone in settled.keys() - battle.lineup.present:
            del settled[gone]


def _has_shifted(was: Warrior | None, now: Warrior) -> bool:
    return was is None or _POST(was) != _POST(now)
