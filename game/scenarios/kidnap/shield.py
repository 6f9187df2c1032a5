"""Getting past the captive to a guard who shelters behind her, in a doorway or a corner."""

from game.board.measure import within
from game.board.paths import path_into
from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.movement import why_no_orders
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, VICTIM
from game.scenarios.kidnap.victim import attendants, outranks, victim

RULE = "victim.free"
PUSH_PAST = Choose("push-past")
_A_WAY_ROUND = 24.0
"""A guard who can be reached within so many inches is not shut off."""


class LookForAShield(Step[Battle], frozen=True, tag="victim.look-for-a-shield"):
    """At the end of the attacker's turn, if she has not been freed."""

    def run(self, battle: Battle) -> None:
        captive = victim(battle)
        if captive is None or captive.seat is not None or battle.state.seat != ATTACKER:
            return
        for friend in attendants(battle, captive, ATTACKER):
            if _can_swap(battle, friend, captive) and _is_shut_off(battle, friend, captive):
                battle.then(PushPast(friend.id))
                return


def _can_swap(battle: Battle, friend: Warrior, captive: Warrior) -> bool:
    if friend.touching or why_no_orders(friend) or not within(friend, captive, BESIDE):
        return False
    fits = battle.table().fits(friend.placed(captive.centre), (VICTIM,))
    return fits and not battle.hurdles(friend, (friend.centre, captive.centre))


def _is_shut_off(battle: Battle, friend: Warrior, captive: Warrior) -> bool:
    """Whether she alone keeps him from every guard who is as near to her as he is."""
    near = attendants(battle, captive, DEFENDER)
    guards = [it for it in near if not outranks(friend, it, captive)]
    ways = (
        path_into(battle.land.with_bases([captive, it]), friend, it, _A_WAY_ROUND) for it in guards
    )
    return bool(guards) and not any(ways)


class PushPast(Ask[Battle], frozen=True, tag="victim.push-past"):
    piece: PieceId

    def decision(self, battle: Battle) -> Decision:
        friend, captive = battle[self.piece].name, battle[VICTIM].name
        hint = "He meets her guard, but not as a charge, and frees her if he stays the nearer."
        return Decision(
            ATTACKER,
            RULE,
            f"A guard shelters behind {captive}. {friend} may change places with her.",
            options=(Option("Push past her", PUSH_PAST, hint), Option("Stay back", Done())),
            pieces=(self.piece,),
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if action != PUSH_PAST:
            return
        friend, captive = battle[self.piece], battle[VICTIM]
        battle.unmark(friend.id, "hidden")
        battle.station(VICTIM, friend.centre, RULE, f"{captive.name} is pulled aside")
        battle.station(friend.id, captive.centre, RULE, f"{friend.name} pushes past {captive.name}")
        battle.after_move(battle[friend.id])
