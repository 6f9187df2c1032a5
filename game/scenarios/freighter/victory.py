"""How the game ends: the freighter leaves by its controller's far edge, or nobody has it."""

from collections.abc import Iterator

from game.board.hexes import FACING_NAMES, Hex, ahead, displaced
from game.engine.records import Seat
from game.engine.state import Outcome
from game.rules.knight_hawks.courses import Course, chart, helm
from game.rules.knight_hawks.reach import departures, endings, reachable
from game.scenarios.freighter.convoy import PIRATES, Convoy

ESCAPED = "got away"


def way_out(battle: Convoy, seat: Seat, path: tuple[Hex, ...]) -> int | None:
    """The index of the hex in which a path steps off the map by that seat's far edge."""
    goal = battle.goal_column(seat)
    beyond = goal + 1 if goal else -1
    for step in range(1, len(path)):
        if path[step][0] == beyond and not battle.hexes_off_map(path[step - 1]):
            return step
    return None


def escapes(battle: Convoy, course: Course) -> bool:
    """Whether a course wins the game."""
    return (
        course.ship.id == battle.facts.freighter
        and battle.hexes_to_go(battle.holder, course.ship.hex) <= course.speed
        and way_out(battle, battle.holder, course.path) is not None
    )


def next_positions(battle: Convoy) -> list[Course]:
    """Every place where the freighter's next move could end, were it to suffer no more damage,
    with a course that wins if it has any."""
    return [*reachable(battle, battle.freighter), *ways_out(battle)]


def can_escape(battle: Convoy) -> bool:
    return any(ways_out(battle))


def ways_out(battle: Convoy) -> Iterator[Course]:
    """Winning courses, found by where they cross the edge: of two courses with the same end, one
    may touch the map on its way and the other stay outside."""
    ship, seat = battle.freighter, battle.holder
    limits = helm(battle, ship)
    for hexes in range(max(0, battle.hexes_to_go(seat, ship.hex) - 1), limits.fastest):
        for pivot, facing in departures(ship):
            for (forward, right, turned), legs in endings(hexes, limits).items():
                at = displaced(ship.hex, facing, forward, right)
                if way_out(battle, seat, (at, ahead(at, (facing + turned) % 6))):
                    while len(legs) < max(hexes + 1, limits.slowest):
                        legs += limits.letters(legs)[0]
                    yield chart(ship, legs, pivot)


def get_away(battle: Convoy) -> None:
    freighter = battle.freighter.id
    for ship in (*battle.facts.docked, freighter):
        who = "The freighter" if ship == freighter else f"{ship}, grappled to the freighter,"
        battle.remove(ship, ESCAPED, "freighter.victory", f"{who} leaves the map")


def verdict(battle: Convoy) -> Outcome:
    """The result, now that the freighter is out of play."""
    fate = battle.freighter.fate
    if fate == ESCAPED:
        winner = battle.state.setup.sides[battle.holder].role
        edge = FACING_NAMES[battle.heading(battle.holder)]
        reason = f"The {winner} took the freighter off the {edge} edge"
        return Outcome(battle.holder, "freighter.victory", reason)
    how = "strayed too far to return" if fate == "withdrawn" else "was destroyed"
    return Outcome(None, "freighter.victory", f"The freighter {how}, so nobody wins")


def ending(battle: Convoy) -> str:
    fate = battle.freighter.fate
    escaped = "carried off" if battle.holder == PIRATES else "got away"
    how = {ESCAPED: escaped, "withdrawn": "strayed"}.get(fate, "destroyed")
    return f"the freighter {how}" if fate else ""


def out_of_time(turn: int) -> Outcome:
    reason = f"Nobody had brought the freighter home by the end of turn {turn}"
    return Outcome(None, "freighter.victory", reason, capped=True)
