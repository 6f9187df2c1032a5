"""Who wins."""

from game.engine.records import Seat
from game.engine.state import Outcome
from game.engine.wording import counted
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.setup import roll_off
from game.scenarios.chests.claims import let_go
from game.scenarios.chests.pieces import carried, has_conceded, saved

RULE = "chest.victory"


def unconceded(battle: Battle) -> list[Seat]:
    """A warband that has routed may still win, but not one that has conceded."""
    return [it for it in battle.seats if not has_conceded(battle, it)]


def leaders(battle: Battle) -> list[Seat]:
    rivals = unconceded(battle)
    best = max(saved(battle, it) for it in rivals)
    return [it for it in rivals if saved(battle, it) == best]


def ending(battle: Battle) -> str:
    if len(battle.contenders) == 1 and battle.option("victory") != "chests":
        return "last in the house"
    return "a tie and a roll-off" if len(leaders(battle)) > 1 else "most chests"


def most_chests(battle: Battle, why: str, *, capped: bool = False) -> Outcome:
    tied = leaders(battle)
    best = saved(battle, tied[0])
    winner = next(roll_off(battle, tied, RULE, "to break the tie"))
    how = (
        f"win the roll-off, tied on {counted(best, 'chest')}"
        if len(tied) > 1
        else f"have most, with {counted(best, 'chest')}"
    )
    return Outcome(winner, RULE, f"{why}, and {battle.side_name(winner)} {how}", capped)


def last_warband(battle: Battle, seat: Seat, conceding: str) -> Outcome:
    """The last warband on the table keeps the chests that it is carrying. The one that has just
    routed is still on the table too, and drops its own."""
    side, beaten = battle.side_name(seat), battle.side_name(battle.facts.routed[-1])
    for warrior in battle.warriors():
        if warrior.seat != seat:
            let_go(battle, warrior)
    if kept := carried(battle, seat):
        for chest in kept:
            battle.change(chest.id, saved_by=seat)
        chests = counted(len(kept), "chest") if len(kept) > 1 else "chest"
        battle.tell(RULE, f"{side} keep the {chests} in their hands", seat=seat)
    if battle.option("victory") == "chests" and len(unconceded(battle)) > 1:
        return most_chests(battle, conceding or f"With {beaten} gone, only {side} are left")
    reason = f"{side} are the last warband in the house, after {battle.last_defeat()}"
    return Outcome(seat, RULE, conceding or reason)
