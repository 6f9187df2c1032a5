"""Hiding behind cover, and being spotted."""

from collections.abc import Hashable
from typing import ClassVar

from game.board.measure import within
from game.board.sight import in_plain_view
from game.engine.errors import Refusal
from game.engine.records import PieceId, Seat
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.hide"
_NEAR_COVER = 1.0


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
    if any(map(warrior.has, ("ran", "charged", "failed-charge"))):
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
    return _Watch(battle, warrior).spotter(warrior)


class _Watch:
    """The enemies of one warrior's side who are fit to look, by all that a look depends on."""

    def __init__(self, battle: Battle, warrior: Warrior) -> None:
        self.battle = battle
        alert = (it for it in battle.enemies(warrior) if it.stance != "stunned")
        self.lookouts = {(it.at, it.radius, it.profile.initiative): it for it in alert}
        self.posts = frozenset(self.lookouts)

    def spotter(self, warrior: Warrior) -> Warrior | None:
        """Between two moves few have shifted, so only the posts that are new to him are tried."""
        question = "unseen from", warrior.at, warrior.radius
        blind: set[Hashable] = self.battle.recall(question, set)
        untried = self.posts - blind
        blind &= self.posts
        blind.update(it for it in untried if not self._spots(self.lookouts[it], warrior))
        if untried <= blind:
            return None
        return next(enemy for post, enemy in self.lookouts.items() if post not in blind)

    def _spots(self, enemy: Warrior, warrior: Warrior) -> bool:
        near = within(enemy, warrior, enemy.profile.initiative)
        return near or in_plain_view(self.battle.land, enemy, warrior)


def spot_the_hidden(battle: Battle) -> None:
    watches: dict[Seat | None, _Watch] = {}
    for warrior in [it for it in battle.warriors() if "hidden" in it.conditions]:
        if warrior.seat not in watches:
            watches[warrior.seat] = _Watch(battle, warrior)
        if enemy := watches[warrior.seat].spotter(warrior):
            battle.unmark(warrior.id, "hidden")
            battle.tell(
                RULE, f"{enemy.name} spots {warrior.name}", piece=enemy.id, target=warrior.id
            )
