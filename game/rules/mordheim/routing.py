"""A warband's nerve: its losses, the rout test, and quitting the field."""

from math import ceil

from game.engine.dice import TWO_D6, at_most
from game.engine.errors import Refusal
from game.engine.records import RuleId, Seat
from game.rules.mordheim.aftermath import finish
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior


def losses(battle: Battle, seat: Seat) -> tuple[int, int]:
    """How many a warband has lost, and how many make it test for rout."""
    side = battle.lineup.side(seat)
    return side.lost, max(ceil(len(side.warband) / 4), 1)


def is_shaken(battle: Battle, seat: Seat) -> bool:
    lost, threshold = losses(battle, seat)
    return lost >= threshold


def rout_taker(battle: Battle, seat: Seat) -> Warrior | None:
    """The leader; or, if he is gone or stunned, the best Leadership that is not."""
    able = [it for it in battle.warband(seat) if not it.fate and it.stance != "stunned"]
    return max(able, key=lambda it: (it.has("leader"), it.profile.leadership), default=None)


def take_rout_test(battle: Battle, seat: Seat) -> None:
    if not is_shaken(battle, seat):
        return
    side, taker = battle.side_name(seat), rout_taker(battle, seat)
    if taker is None:
        rout(battle, seat, f"Nobody is left on his feet to hold {side} together")
        return
    needs = at_most(taker.profile.leadership, f"{taker.name}'s Leadership")
    text = f"{side} pass the rout test", f"{side} fail the rout test"
    if not battle.roll("mordheim.rout-test", TWO_D6, needs, text, seat=seat):
        rout(battle, seat, f"{side} rout")


def rout(battle: Battle, seat: Seat, text: str, rule: RuleId = "mordheim.rout") -> None:
    """A warband quits the field. If only one is left, the battle is over."""
    battle.note(routed=(*battle.facts.routed, seat))
    battle.seal()
    battle.tell(rule, text, seat=seat)
    if len(battle.contenders) == 1:
        finish(battle, battle.last_standing(battle.contenders[0]))
        return
    for warrior in battle.warband(seat):
        if not warrior.fate:
            battle.remove(warrior.id, "routed", "mordheim.rout", f"{warrior.name} quits the field")


def rout_the_wiped_out(battle: Battle) -> None:
    if battle.decided or not battle.lineup.wiped_out:
        return
    gone = [it for it in battle.lineup.wiped_out if it in battle.contenders]
    if len(gone) == len(battle.contenders):
        battle.note(routed=(*battle.facts.routed, *gone))
        finish(battle, battle.nobody_standing())
        return
    for seat in gone:
        rout(battle, seat, f"{battle.side_name(seat)} have nobody left")


class Rout(Order, frozen=True, tag="mordheim.rout"):
    """Quit the field by choice, before doing anything else in the turn."""

    def check(self, battle: Battle) -> None:
        if not is_shaken(battle, battle.state.seat):
            raise Refusal("mordheim.rout", "A warband may withdraw once it has lost a quarter.")
        if not may_rout(battle):
            raise Refusal("mordheim.rout", "A warband may withdraw only before anyone has moved.")

    def carry_out(self, battle: Battle) -> None:
        seat = battle.state.seat
        rout(battle, seat, f"{battle.side_name(seat)} withdraw")


def may_rout(battle: Battle) -> bool:
    seat = battle.state.seat
    if battle.facts.charges_over or seat in battle.facts.routed or not is_shaken(battle, seat):
        return False
    return not any("moved" in it.deeds for it in battle.warband(seat))
