"""Leadership: the leader's example, fear, stupidity, rallying and the rout test."""

from math import ceil

from game.board.measure import within
from game.engine.dice import TWO_D6, Modifier, Target, at_most
from game.engine.errors import Refusal
from game.engine.records import PieceId, RuleId, Seat
from game.rules.mordheim.aftermath import finish
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import movement
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior

FEAR = "mordheim.fear-test"
COMPANY = 6.0
_FAR = 1000.0


def leadership(battle: Battle, warrior: Warrior) -> Target:
    """His own Leadership, or his leader's if that is better and near enough."""
    own = warrior.profile.leadership
    for leader in battle.warriors(warrior.seat) if warrior.at and not warrior.secret else ():
        gain = leader.profile.leadership - own
        reach = 2 * COMPANY if leader.has("commanding") else COMPANY
        leads = leader.has("leader") and leader.standing and not leader.secret
        if leads and gain > 0 and leader.seat == warrior.seat and within(warrior, leader, reach):
            led = Modifier(gain, f"{leader.name} leads", "mordheim.leader")
            return at_most(own, f"Leadership {own}", led)
    return at_most(own, f"Leadership {own}")


def is_unshakeable(battle: Battle, warrior: Warrior) -> bool:
    """Whether he takes no psychology test at all."""
    if warrior.has("undead") or warrior.has("fanatic") or warrior.has("bystander"):
        return True
    if not warrior.frenzied or not warrior.at or warrior.secret:
        return False
    return any(map(warrior.opposes, battle.near(warrior, 2 * movement(warrior))))


def keeps_nerve(battle: Battle, piece: PieceId, rule: RuleId, passed: str, failed: str) -> bool:
    """Take a Leadership test. The two sentences follow his name."""
    warrior = battle[piece]
    if is_unshakeable(battle, warrior):
        return True
    text = f"{warrior.name} {passed}", f"{warrior.name} {failed}"
    return bool(battle.roll(rule, TWO_D6, leadership(battle, warrior), text, piece=piece))


def fears(battle: Battle, warrior: Warrior, enemy: Warrior) -> bool:
    exempt = warrior.has("fearsome") or warrior.has("fearless")
    return enemy.has("fearsome") and not exempt and not is_unshakeable(battle, warrior)


def dares(battle: Battle, piece: PieceId, enemy: Warrior) -> bool:
    """Whether he can bring himself to close with an enemy."""
    return not fears(battle, battle[piece], enemy) or keeps_nerve(
        battle, piece, FEAR, f"dares to face {enemy.name}", f"shrinks from {enemy.name}"
    )


def stand_against(battle: Battle, piece: PieceId, enemy: Warrior) -> None:
    """One who is rushed by something he fears must test, or hit only on a 6 this round."""
    warrior = battle[piece]
    if warrior.standing and not warrior.has("afraid") and fears(battle, warrior, enemy):
        passed, failed = f"stands up to {enemy.name}", f"is afraid of {enemy.name}"
        if not keeps_nerve(battle, piece, FEAR, passed, failed):
            battle.did(piece, "afraid")


def check_stupidity(battle: Battle, piece: PieceId) -> None:
    battle.unmark(piece, "stupefied")
    warrior = battle[piece]
    stupid = warrior.has("stupid")
    if warrior.has("needs-a-handler") and not stupid:
        near = battle.near(warrior, COMPANY) if warrior.at and not warrior.secret else []
        stupid = not any(it.hero and it.seat == warrior.seat for it in near)
    passed, failed = "keeps his wits", "sinks into a stupor"
    if stupid and not keeps_nerve(battle, piece, "mordheim.stupidity-test", passed, failed):
        battle.mark(piece, "stupefied")


def try_to_rally(battle: Battle, piece: PieceId) -> None:
    warrior = battle[piece]
    near = (it for it in battle.near(warrior, _FAR) if it.seat is not None)
    nearest = next((it for it in near if it.standing and not it.has("hidden")), None)
    if nearest is not None and warrior.opposes(nearest):
        text = f"{warrior.name} cannot rally with {nearest.name} so close"
        battle.tell("mordheim.rally", text, piece=piece)
    elif keeps_nerve(battle, piece, "mordheim.rally", "rallies", "fails to rally"):
        battle.change(piece, stance="standing")
        battle.did(piece, "rallied")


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
    for seat in battle.lineup.wiped_out:
        if seat in battle.contenders and not battle.decided:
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
    if battle.facts.charges_over or not is_shaken(battle, seat):
        return False
    return not any("moved" in it.deeds for it in battle.warband(seat))
