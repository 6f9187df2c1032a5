"""The captive: freeing her, taking her back, and the two ways her story ends the battle."""

from collections.abc import Iterator

from game.board.measure import CONTACT, gap
from game.engine.records import Seat
from game.engine.state import Outcome
from game.engine.steps import Step
from game.rules.mordheim.aftermath import finish
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.warriors import Profile, Warrior
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, VICTIM, camp
from game.scenarios.kidnap.tents import canvas_between

REACH = 2.0

CAPTIVE = Warrior(
    id=VICTIM,
    name="Layla",
    seat=None,
    art="captive",
    rank="Captive",
    profile=Profile(4, 2, 2, 3, 3, 1, 3, 1, 6),
    traits=("bystander", "never-charges"),
    conditions=("bound",),
)
_NO_HANDS = frozenset(("animal", "tangled"))


def victim(battle: Battle) -> Warrior | None:
    """The captive, if she is on the table and all can see her."""
    found = battle.pieces.get(VICTIM)
    return found if isinstance(found, Warrior) and found.at and not found.secret else None


def attendants(battle: Battle, captive: Warrior, seat: Seat) -> Iterator[Warrior]:
    """That side's standing warriors within 2″ of her with no canvas between, nearest first."""
    for warrior in battle.near(captive, REACH):
        able = warrior.seat == seat and warrior.standing and not warrior.has_any(_NO_HANDS)
        if able and not canvas_between(battle, warrior.centre, captive.centre):
            yield warrior


def attendant(battle: Battle, captive: Warrior, seat: Seat) -> Warrior | None:
    return next(attendants(battle, captive, seat), None)


def outranks(friend: Warrior, guard: Warrior, captive: Warrior) -> bool:
    """Whether the attacker is the nearer to her. Two who both touch her are tied."""
    return max(gap(friend, captive), CONTACT) < gap(guard, captive) - 1e-6


class WhoHoldsHer(Step[Battle], frozen=True, tag="victim.who-holds-her"):
    """At the end of every player turn."""

    def run(self, battle: Battle) -> None:
        if taker := claimant(battle):
            (_free if taker.seat == ATTACKER else _recapture)(battle, battle[VICTIM], taker)


def claimant(battle: Battle) -> Warrior | None:
    """Who would free her, or take her back, if the turn ended now."""
    if (captive := victim(battle)) is None:
        return None
    friend, guard = (attendant(battle, captive, seat) for seat in (ATTACKER, DEFENDER))
    if captive.seat == ATTACKER:
        return None if friend else guard
    return friend if friend and (not guard or outranks(friend, guard, captive)) else None


def _free(battle: Battle, captive: Warrior, friend: Warrior) -> None:
    battle.unmark(VICTIM, "bound", "held")
    battle.change(VICTIM, seat=ATTACKER)
    battle.place(VICTIM, captive.at)
    battle.note(rescuer=camp(battle).rescuer or friend.id)
    battle.tell(
        "victim.free", f"{friend.name} frees {captive.name}", piece=friend.id, target=VICTIM
    )
    battle.after_move(battle[VICTIM])


def _recapture(battle: Battle, captive: Warrior, guard: Warrior) -> None:
    battle.change(VICTIM, seat=None)
    battle.unmark(VICTIM, "hidden")
    battle.mark(VICTIM, "held")
    battle.place(VICTIM, captive.at)
    text = f"{guard.name} recaptures {captive.name}"
    battle.tell("victim.recapture", text, piece=guard.id, target=VICTIM)


def escort_out(battle: Battle) -> Warrior | None:
    """In the attacker's movement phase, she leaves from any edge once she has an escort."""
    captive = victim(battle)
    if captive is None or (battle.state.seat, battle.state.phase) != (ATTACKER, "movement"):
        return None
    return attendant(battle, captive, ATTACKER) if is_ready_to_leave(battle, captive) else None


def is_ready_to_leave(battle: Battle, captive: Warrior) -> bool:
    """Whether an escort is all that she lacks."""
    free = captive.seat == ATTACKER and captive.stance != "stunned" and not captive.touching
    return free and battle.at_edge(captive)


def try_to_leave(battle: Battle) -> None:
    if escort := escort_out(battle):
        captive = battle[VICTIM]
        text = f"{escort.name} escorts {captive.name} off the table"
        battle.remove(VICTIM, "left", "victim.escort", text)
        reason = f"{battle.side_name(ATTACKER)} bring {captive.name} safely away"
        finish(battle, Outcome(ATTACKER, "victim.escort", reason))


def mourn(battle: Battle) -> None:
    reason = f"{battle[VICTIM].name} is dead, so neither side wins"
    finish(battle, Outcome(None, "victim.death", reason))
