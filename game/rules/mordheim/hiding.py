"""Hiding behind cover, and being spotted."""

from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import attrgetter, is_not
from typing import ClassVar, TypeAlias

from game.board.bases import Based
from game.board.horizon import Horizon
from game.board.measure import EPSILON, gap
from game.board.table import Table
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.fire import may_only_move
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.hide"
_NEAR_COVER = 1.0
_POST = attrgetter("id", "at", "radius", "seat", "known_to", "stance", "conditions", "profile")
"""Who a warrior is, and all that his seeing and being seen depend on."""
_Hidden: TypeAlias = tuple[Warrior, Horizon]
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
    if warrior.has("burning"):
        return may_only_move(warrior)
    if barred := battle.bars(warrior, "hide"):
        return barred
    return why_not_hide_there(battle, warrior)


def why_not_hide_there(battle: Battle, warrior: Warrior) -> Refusal | None:
    """What is wrong with the place, whatever he has done this turn."""
    name = warrior.name
    if not any(battle.land.screens_near(warrior, _NEAR_COVER)):
        return Refusal(RULE, f"{name} must be within 1″ of cover to hide.")
    if enemy := spotter(battle, warrior):
        return Refusal(RULE, f"{enemy.name} would spot {name} there.")
    return None


def spotter(battle: Battle, warrior: Warrior) -> Warrior | None:
    """An enemy within his own Initiative in inches, or with a view of the whole warrior."""
    lookouts = _fit_to_look(battle.enemies(warrior))
    looks = _looks(battle.land, [(warrior, _horizon(battle, warrior))], lookouts)
    return next((enemy for enemy, _ in looks), None)


def _fit_to_look(warriors: Iterable[Warrior]) -> list[Warrior]:
    return [
        it
        for it in warriors
        if it.at and it.seat is not None and it.known_to is None and it.stance != "stunned"
    ]


def _horizon(battle: Battle, warrior: Warrior) -> Horizon:
    return battle.recall(("horizon", warrior.at), Horizon, warrior.centre)


def _looks(
    land: Table, hidden: list[_Hidden], lookouts: list[Warrior]
) -> Iterator[tuple[Warrior, Warrior]]:
    """Each lookout in turn, with each enemy whom he spots."""
    for enemy in lookouts:
        reach, friendly = enemy.profile.initiative + EPSILON, (enemy.seat, None)
        for warrior, horizon in hidden:
            if warrior.seat in friendly or horizon.shades(enemy, reach + warrior.radius):
                continue
            if gap(enemy, warrior) <= reach or horizon.in_plain_view(land, enemy, warrior):
                yield enemy, warrior


class _Watch:
    """The pieces as they were when none could last be spotted, on one lie of the land."""

    def __init__(self) -> None:
        self._pieces: list[Based | None] = []
        self.hidden: list[_Hidden] = []

    def catch_up(self, battle: Battle) -> dict[PieceId, Warrior]:
        """Gives the warriors who have shifted since."""
        pieces = list(battle.state.pieces.values())
        before = self._pieces if len(self._pieces) == len(pieces) else [None] * len(pieces)
        shifted, same_hidden = {}, before is self._pieces
        for n in compress(count(), map(is_not, before, pieces)):
            was, now = before[n], pieces[n]
            if type(now) is Warrior and (type(was) is not Warrior or _POST(was) != _POST(now)):
                shifted[now.id] = now
            elif type(was) is type(now):
                continue
            same_hidden = same_hidden and not (_is_hidden(was) or _is_hidden(now))
        if not same_hidden:
            hidden = [it for it in battle.warriors() if "hidden" in it.conditions]
            known = {it.at: horizon for it, horizon in self.hidden}
            self.hidden = [(it, known.get(it.at) or _horizon(battle, it)) for it in hidden]
        self._pieces = pieces
        return shifted


def _is_hidden(piece: Based | None) -> bool:
    return type(piece) is Warrior and "hidden" in piece.conditions


def spot_the_hidden(battle: Battle) -> None:
    """Between two moves few have shifted, so only the looks that are new are tried."""
    watch = battle.recall("watch", _Watch)
    if not (shifted := watch.catch_up(battle)) or not watch.hidden:
        return
    looks = _looks(battle.land, watch.hidden, _fit_to_look(shifted.values()))
    seen = {warrior.id for _, warrior in looks}
    doubtful = [it.id for it, _ in watch.hidden if it.id in seen or it.id in shifted]
    for warrior in battle.each(doubtful):
        if enemy := spotter(battle, warrior):
            battle.unmark(warrior.id, "hidden")
            battle.did(warrior.id, "spotted")
            text = f"{enemy.name} spots {warrior.name}"
            battle.tell(RULE, text, piece=enemy.id, target=warrior.id)
            watch.catch_up(battle)
