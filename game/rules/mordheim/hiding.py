"""Hiding behind cover, and being spotted."""

from typing import ClassVar

from game.board.measure import within
from game.board.sight import sight
from game.engine.errors import Refusal
from game.engine.records import PieceId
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
    parts = battle.table().parts_near(warrior, _NEAR_COVER)
    if not any(it.effect.cover or it.effect.stops_sight for it in parts):
        return Refusal(RULE, f"{name} must be within 1″ of cover to hide.")
    if enemy := spotter(battle, warrior):
        return Refusal(RULE, f"{enemy.name} would spot {name} there.")
    return None


def spotter(battle: Battle, warrior: Warrior) -> Warrior | None:
    """An enemy within his own Initiative in inches, or with a view of the whole warrior."""
    for enemy in battle.enemies(warrior):
        if enemy.stance != "stunned" and (
            within(enemy, warrior, enemy.profile.initiative)
            or _in_plain_view(battle, enemy, warrior)
        ):
            return enemy
    return None


def _in_plain_view(battle: Battle, viewer: Warrior, warrior: Warrior) -> bool:
    question = "plain view", viewer.at, viewer.radius, warrior.at, warrior.radius
    return battle.recall(
        question, lambda: sight(battle.table().without_bases(), viewer, warrior).whole
    )


def spot_the_hidden(battle: Battle) -> None:
    for warrior in battle.warriors():
        if "hidden" in warrior.conditions and (enemy := spotter(battle, warrior)):
            battle.unmark(warrior.id, "hidden")
            battle.tell(
                RULE, f"{enemy.name} spots {warrior.name}", piece=enemy.id, target=warrior.id
            )
