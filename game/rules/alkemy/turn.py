"""The turn: initiative, then goes in turn until both players pass."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId, Seat
from game.engine.steps import Ask, Step
from game.rules.alkemy import odds, skills
from game.rules.alkemy.activation import RULE, Act, can_act, check_order, suggestions
from game.rules.alkemy.authority import as_order
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.dice import Throw
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.orders import standing
from game.rules.alkemy.rolls import Opposed

START, WAIT = Choose("start"), Choose("wait")


class Activate(Action, frozen=True, tag="alkemy.activate"):
    """Activate this miniature's card, or reactivate it, without giving an order yet."""

    piece: PieceId


class NewTurn(Step[Battle], frozen=True, tag="alkemy.new-turn"):
    def run(self, battle: Battle) -> None:
        battle.state.turn += 1
        battle.state.phase = "initiative"
        for miniature in list(battle.pieces.values()):
            if miniature.at is not None:
                battle.put(_refreshed(miniature))
        battle.tell("alkemy.turn", f"Turn {battle.state.turn} begins", cue="turn")
        roll_initiative(battle)


def _refreshed(miniature: Miniature) -> Miniature:
    return replace(
        miniature,
        ap=miniature.profile.ap,
        activated=False,
        halted=False,
        stumbled=False,
        used=(),
        daunted=(),
        winded=False,
        thorns=0 if miniature.thorns_fading else miniature.thorns,
        thorns_fading=False,
        uchronia="" if miniature.uchronia == "this-turn" else miniature.uchronia,
    )


def initiative_throw(battle: Battle, miniature: Miniature) -> Throw:
    throw = skills.mind_throw(battle, miniature)
    return replace(throw, colour="white") if miniature.has("leader") else throw


def roll_initiative(battle: Battle) -> None:
    """Each side rolls with the miniature likeliest to win."""

    def promise(miniature: Miniature) -> tuple[float, bool]:
        return _mean_total(initiative_throw(battle, miniature)), miniature.has("leader")

    one, other = (max(battle.on_table(seat), key=promise) for seat in battle.seats)
    battle.then(Initiative(piece=one.id, rival=other.id))


@lru_cache(maxsize=256)
def _mean_total(throw: Throw) -> float:
    return odds.mean(odds.totals(throw))


class Initiative(Opposed, frozen=True, kw_only=True, tag="alkemy.initiative"):
    rule = "alkemy.initiative"
    testing = "initiative"

    def throw_of(self, battle: Battle, piece: PieceId) -> Throw:
        return initiative_throw(battle, battle.pieces[piece])

    def settle(self, battle: Battle, winner: PieceId, margin: int) -> None:
        battle.state.seat = battle.pieces[winner].seat
        battle.then(WhoStarts())


class WhoStarts(Ask[Battle], frozen=True, tag="alkemy.who-starts"):
    def decision(self, battle: Battle) -> Decision:
        seat = battle.state.seat
        other = battle.side_name(1 - seat)
        return Decision(
            seat,
            "alkemy.initiative",
            "You have won the initiative. Who takes the first go?",
            options=(
                Option("We start", START),
                Option(f"{other} must start", WAIT, "They cannot pass that go."),
            ),
        )

    def answer(self, battle: Battle, action: Action) -> None:
        winner = battle.state.seat
        battle.state.seat = winner if action == START else 1 - winner
        battle.state.phase = "actions"
        text = f"The first go falls to {battle.side_name(battle.state.seat)}"
        battle.tell("alkemy.initiative", text, seat=winner)
        battle.then(Go(compelled=action == WAIT))


def spendable(miniature: Miniature) -> int:
    """The action points that it would have for orders, once reactivating is paid for."""
    return miniature.ap - (miniature.activated and not miniature.active)


def _ready(battle: Battle, seat: Seat) -> Iterator[Miniature]:
    for miniature in battle.on_table(seat):
        ap = spendable(miniature)
        if (ap > 0 or not miniature.activated) and can_act(battle, miniature, ap):
            yield miniature


def _activates(named: Miniature, other: Miniature) -> bool:
    """Whether naming the one makes the other active: a first activation is of the whole card."""
    return other.id == named.id or (other.card == named.card and not named.activated)


class Go(Ask[Battle], frozen=True, tag="alkemy.go"):
    """Activate a card, reactivate a miniature or pass. An order does the first two by itself."""

    after_pass: bool = False
    compelled: bool = False

    def forced(self, battle: Battle) -> Action | None:
        return None if next(_ready(battle, battle.state.seat), None) else Done()

    def decision(self, battle: Battle) -> Decision:
        ends = (
            "The turn ends." if self.after_pass else "If the other side passes too, the turn ends."
        )
        return Decision(
            battle.state.seat,
            "alkemy.turn",
            "Give an order to any miniature that is ready"
            + ("." if self.compelled else ", or pass."),
            kind="path",
            options=() if self.compelled else (Option("Pass", Done(), ends),),
            pieces=tuple(it.id for it in _ready(battle, battle.state.seat)),
        )

    def check(self, battle: Battle, action: Action) -> None:
        if action == Done():
            if self.compelled:
                raise Refusal("alkemy.initiative", "A side that is made to start cannot pass.")
            return
        order = as_order(action)
        named = action if isinstance(action, Activate) else order
        if named is None:
            raise Refusal("alkemy.turn", "Give an order to a miniature, or pass.")
        miniature = standing(battle, named.piece, RULE)
        if miniature.seat != battle.state.seat:
            raise Refusal("alkemy.turn", f"{miniature.name} belongs to the other side.")
        if miniature.activated and spendable(miniature) < 1:
            reason = f"{miniature.name} has been activated, and needs 2 AP to go again."
            raise Refusal("alkemy.reactivation", reason)
        if order:
            check_order(battle, order, miniature, spendable(miniature))
        elif not any(_activates(miniature, it) for it in _ready(battle, miniature.seat)):
            raise Refusal(RULE, f"{miniature.name} can do nothing, so cannot be activated.")

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        ready = [battle.pieces[it] for it in self.as_put(battle).pieces]
        fresh = [it for it in ready if not it.activated]
        if rng.random() < (0.03 if fresh else 0.5):
            yield Done()
        yield from suggestions(battle, ready, rng)
        yield from (Activate(it.id) for it in ready)

    def answer(self, battle: Battle, action: Action) -> None:
        named = action if isinstance(action, Activate) else as_order(action)
        if named is None:
            self._pass(battle)
            return
        _activate(battle, battle.pieces[named.piece])
        battle.then(NextGo())
        if isinstance(action, Activate):
            battle.then(Act())
        else:
            Act().answer(battle, action)

    def _pass(self, battle: Battle) -> None:
        seat = battle.state.seat
        battle.tell("alkemy.turn", f"{battle.side_name(seat)} passes", seat=seat)
        battle.then(EndTurn() if self.after_pass else NextGo(after_pass=True))


def _activate(battle: Battle, miniature: Miniature) -> None:
    if miniature.activated:
        battle.change(miniature.id, active=True, actions=0, ap=miniature.ap - 1)
        text = f"{miniature.name} pays 1 AP to go again"
        battle.tell("alkemy.reactivation", text, piece=miniature.id)
        return
    card = [it for it in battle.on_table(miniature.seat) if it.card == miniature.card]
    for member in card:
        battle.change(member.id, active=True, activated=True, actions=0)
    text = " and ".join(it.name for it in card) + (" activate" if card[1:] else " activates")
    battle.tell(RULE, text, piece=miniature.id)


class NextGo(Step[Battle], frozen=True, tag="alkemy.next-go"):
    after_pass: bool = False

    def run(self, battle: Battle) -> None:
        battle.state.seat = 1 - battle.state.seat
        battle.then(Go(self.after_pass))


class EndTurn(Step[Battle], frozen=True, tag="alkemy.end-turn"):
    def run(self, battle: Battle) -> None:
        battle.state.phase = "score"
        battle.then(*battle.after_turn(), NewTurn())
