"""Orders: what an active miniature can be told to do."""

from typing import ClassVar

from game.engine.actions import Action
from game.engine.errors import Refusal, passes
from game.engine.records import PieceId, RuleId
from game.engine.steps import Step
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature


class Order(Action, frozen=True):
    """Giving one also activates the miniature's card, or reactivates the miniature."""

    piece: PieceId

    cost: ClassVar[int] = 1
    """In action points. An order that costs none is not an action."""
    pays_later: ClassVar[bool] = False

    def check(self, battle: Battle, miniature: Miniature, /) -> None:
        """Raise a `Refusal` if the miniature cannot do this, action points aside."""
        raise NotImplementedError

    def declare(self, battle: Battle, miniature: Miniature, /) -> Step[Battle] | None:
        """Do what needs no die and no measuring. Give the step that resolves the rest, which
        waits until the other miniature on the card has declared too."""
        raise NotImplementedError

    def allowed(self, battle: Battle, miniature: Miniature) -> bool:
        return passes(self.check, battle, miniature)


def standing(battle: Battle, piece: PieceId, rule: RuleId) -> Miniature:
    found = battle.pieces.get(piece)
    if found is None or found.at is None:
        raise Refusal(rule, "That miniature is not on the table.")
    return found


def enemy_of(battle: Battle, miniature: Miniature, piece: PieceId, rule: RuleId) -> Miniature:
    target = standing(battle, piece, rule)
    if target.seat == miniature.seat:
        raise Refusal(rule, f"{target.name} is not an enemy.")
    return target


def friend_of(battle: Battle, miniature: Miniature, piece: PieceId, rule: RuleId) -> Miniature:
    friend = standing(battle, piece, rule)
    if friend.seat != miniature.seat:
        raise Refusal(rule, f"{friend.name} is not a friend.")
    return friend


def forbid_in_combat(miniature: Miniature, rule: RuleId, doing: str) -> None:
    if miniature.foes:
        raise Refusal(rule, f"{miniature.name} is in combat and cannot {doing}.")
