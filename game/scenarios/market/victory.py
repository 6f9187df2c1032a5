"""Scoring at the end of a turn, and how the game ends."""

from msgspec.structs import replace

from game.engine.records import Seat
from game.engine.state import Outcome
from game.engine.steps import Step
from game.rules.alkemy.battle import Battle
from game.scenarios.market.facts import Site, facts_of, note_tally

RULE = "market.victory"
TO_WIN = 16
DRAWN_ALREADY = f"Both sides have {TO_WIN} points or more, so this turn will end in a draw."


class Score(Step[Battle], frozen=True, tag="market.score"):
    def run(self, battle: Battle) -> None:
        for seat in battle.seats:
            tally = facts_of(battle).tally(seat)
            note_tally(battle, seat, replace(tally, banked=tally.total, due=0))
            points = "1 point" if tally.due == 1 else f"{tally.due or 'no'} points"
            battle.tell(
                "market.score",
                f"{battle.side_name(seat)} scores {points}",
                seat=seat,
                amount=tally.due,
                detail=f"{tally.total} of {TO_WIN}",
            )
        sites = facts_of(battle).sites
        battle.note(sites={key: Site(it.marks) for key, it in sites.items() if it.marks})
        if outcome := verdict(battle):
            battle.end(outcome)


def verdict(battle: Battle) -> Outcome | None:
    """How the game ends if the turn does, with the points that are due."""
    points = [facts_of(battle).tally(seat).total for seat in battle.seats]
    leader = points.index(max(points))
    name, score = battle.side_name(leader), f"{max(points)} points to {min(points)}"
    if min(points) < TO_WIN <= max(points):
        return Outcome(leader, RULE, f"{name} wins by {score}")
    capped = max(points) < TO_WIN
    if capped and battle.state.turn < int(battle.option("max_turns")):
        return None
    cause = "Dawn breaks over the market" if capped else f"Both sides reach {TO_WIN} points"
    if battle.option("tiebreak") and points[0] != points[1]:
        return Outcome(leader, RULE, f"{cause}, and {name} wins the tie-break by {score}", capped)
    return Outcome(None, RULE, f"{cause}, so the game is drawn", capped)


def needs_points(battle: Battle, seat: Seat) -> bool:
    """Past the goal, they count only for a tie-break."""
    return facts_of(battle).tally(seat).total < TO_WIN or bool(battle.option("tiebreak"))


def is_drawn_already(battle: Battle) -> bool:
    return not any(needs_points(battle, seat) for seat in battle.seats)


def cost_of_passing(battle: Battle, seat: Seat) -> str:
    """A warning, if this is the last turn and the seat is not winning."""
    outcome = verdict(battle)
    if outcome is None or outcome.winner == seat or is_drawn_already(battle):
        return ""
    own, theirs = (facts_of(battle).tally(it).total for it in (seat, 1 - seat))
    result = "is drawn" if outcome.winner is None else "is lost"
    return f"If the turn ends now, the game {result}, by {own} points to {theirs}."


def ending(battle: Battle, outcome: Outcome) -> str:
    fewest, most = sorted(facts_of(battle).tally(seat).banked for seat in battle.seats)
    if outcome.winner is not None:
        return f"first to {TO_WIN}" if fewest < TO_WIN <= most else "the tie-break"
    if outcome.capped:
        return ""
    return f"both reached {TO_WIN}" if fewest >= TO_WIN else "a side wiped out"


def wiped_out(battle: Battle, seat: Seat) -> Outcome:
    return Outcome(None, RULE, f"{battle.side_name(seat)} has nobody left, so the game is drawn")
