"""Authority: once a turn, a friend takes an action at a word, and neither pays for it."""

from collections.abc import Iterator
from random import Random

from game.board.measure import within
from game.engine.actions import Action, Decision, Move, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.engine.steps import Ask
from game.rules.alkemy import menu
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import Walk
from game.rules.alkemy.orders import Order, friend_of

RULE = "alkemy.authority"
AUTHORITY_RANGE = 7


def as_order(action: Action) -> Order | None:
    if isinstance(action, Move):
        return Walk(action.piece, action.path)
    return action if isinstance(action, Order) else None


class Command(Order, frozen=True, tag="alkemy.command"):
    friend: PieceId

    cost = 0

    def check(self, battle: Battle, miniature: Miniature) -> None:
        friend = friend_of(battle, miniature, self.friend, RULE)
        if not miniature.has("authority"):
            problem = f"{miniature.name} does not have Authority."
        elif "authority" in miniature.used:
            problem = f"{miniature.name} has already used Authority this turn."
        elif friend.profile.hero or friend.profile.alchemy or friend.card == miniature.card:
            problem = "Authority does not work on heroes, alchemists or one's own card."
        elif not within(miniature, friend, AUTHORITY_RANGE):
            problem = f"{friend.name} is more than {AUTHORITY_RANGE}″ away."
        elif friend.down or not menu.has_action(battle, friend):
            problem = f"There is nothing that {friend.name} could do."
        else:
            return
        raise Refusal(RULE, problem)

    def declare(self, battle: Battle, miniature: Miniature) -> Ask[Battle]:
        battle.change(self.piece, used=(*miniature.used, "authority"))
        text = f"{miniature.name} orders {battle.pieces[self.friend].name} to act"
        battle.tell(RULE, text, piece=self.piece, target=self.friend)
        return Commanded(self.friend)


def commands(battle: Battle, miniature: Miniature) -> Iterator[Option]:
    if miniature.has("authority") and "authority" not in miniature.used and not miniature.down:
        for friend in battle.friends(miniature):
            if (order := Command(miniature.id, friend.id)).allowed(battle, miniature):
                yield Option(f"Command {friend.name}", order, "It takes one action, free.")


class Commanded(Ask[Battle], frozen=True, tag="alkemy.commanded"):
    """The friend is not `active`, which is how its order knows that it is free."""

    piece: PieceId

    def forced(self, battle: Battle) -> None:
        return None

    def decision(self, battle: Battle) -> Decision:
        friend = battle.pieces[self.piece]
        prompt = f"Give {friend.name} one free action."
        return Decision(friend.seat, RULE, prompt, kind="path", pieces=(friend.id,))

    def check(self, battle: Battle, action: Action) -> None:
        order, friend = as_order(action), battle.pieces[self.piece]
        if order is None or order.piece != friend.id or order.cost != 1:
            raise Refusal(RULE, f"{friend.name} must now take one action that costs 1 AP.")
        order.check(battle, friend)

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        return menu.suggestions(battle, battle.pieces[self.piece], rng)

    def answer(self, battle: Battle, action: Action) -> None:
        order = as_order(action)
        if order and (rest := order.declare(battle, battle.pieces[self.piece])):
            battle.then(rest)
