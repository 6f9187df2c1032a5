"""Where the freighter is going, and how soon a ship could be there with it."""

from typing import NamedTuple

from msgspec.structs import replace

from game.ai.goals.freighter.repertoire import SENSIBLE_SPEED, spread, steer
from game.board.hexes import FACINGS, Facing, Hex, ahead, displacement, distance, hexsides_between
from game.rules.knight_hawks.courses import Course, Helm, hull_weakness
from game.rules.knight_hawks.reach import endings
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import Convoy

HORIZON = 6


class Fix(NamedTuple):
    """A ship's hex, facing and speed."""

    at: Hex
    facing: Facing
    speed: int


def fix_of(ship: Ship) -> Fix:
    return Fix(ship.hex, ship.facing, ship.speed)


def end_of(course: Course) -> Fix:
    return Fix(course.at, course.facing, len(course.legs))


def flat_out(battle: Convoy) -> list[Fix]:
    """The freighter after each of its next moves, if it runs straight for its edge."""
    ship, heading, fixes = battle.freighter, battle.heading(battle.holder), []
    thrust = 0 if hull_weakness(ship) else ship.adf
    for _ in range(HORIZON):
        speed = max(ship.speed, min(ship.speed + thrust, SENSIBLE_SPEED))
        fixes.append(fix := end_of(steer(ship, heading, speed)))
        ship = replace(ship, at=fix.at, facing=fix.facing, speed=speed)
    return fixes


def straight_on(ship: Ship) -> list[Fix]:
    """A ship after each of its next moves, if it keeps its speed and heading."""
    places = (ahead(ship.hex, ship.facing, ship.speed * n) for n in range(1, HORIZON + 1))
    return [Fix(it, ship.facing, ship.speed) for it in places]


def likely_moves(battle: Convoy, count: int) -> list[tuple[Fix, float]]:
    """Some of the freighter's next positions, each with a weight. Those of its moves add up to 1,
    and most go to the run. One that has stopped may well stay, which weighs as much again."""
    ship, run = battle.freighter, flat_out(battle)[0]
    limits = Helm(max(0, ship.speed - ship.adf), ship.speed + ship.adf, ship.mr, "")
    others = sorted(
        dict.fromkeys(end_of(it) for it in spread(ship, limits, 60) if end_of(it) != run),
        key=lambda it: moves_to_exit(battle, it),
    )
    # Squaring the rank samples the moves that lose least ground most closely.
    picks = dict.fromkeys(others[len(others) * n * n // count**2] for n in range(count) if others)
    moves = [(run, 0.5), *((it, 0.5 / len(picks)) for it in picks)] if picks else [(run, 1.0)]
    return moves if ship.speed else [(fix_of(ship), 1.0), *moves]


def moves_to_exit(battle: Convoy, fix: Fix) -> float:
    """Roughly how many more moves its controller needs to take the freighter off from there."""
    ship, seat = battle.freighter, battle.holder
    rows, row = int(battle.state.setup.layout.height), fix.at[1]
    turns = hexsides_between(fix.facing, battle.heading(seat))
    hexes = float(battle.hexes_to_go(seat, fix.at))
    if hexes <= 0:
        hexes = 12 - hexes  # It has missed the edge, and must come back onto the map first.
    hexes += (0, 0.5, 2, 4)[turns] * (3 / ship.mr if ship.mr else 20)
    next_row = ahead(fix.at, fix.facing, 2)[1]
    hexes += 1.5 * max(0, 2 - min(row, next_row), max(row, next_row) - rows + 3)
    thrust = 0 if hull_weakness(ship) > 1 else ship.adf
    speed, moves = fix.speed + thrust, 0
    while hexes > speed and moves < 40:
        hexes, speed, moves = hexes - speed, speed + thrust, moves + 1
    return moves + hexes / max(speed, 1)


def can_match(ship: Ship, start: Fix, goal: Fix) -> bool:
    """Whether a ship could fly from one fix to exactly the other in a single move."""
    if abs(start.speed - goal.speed) > ship.adf or goal.speed > 2 * SENSIBLE_SPEED:
        return False
    if distance(start.at, goal.at) > goal.speed:
        return False
    table = endings(goal.speed, Helm(0, 0, ship.mr, ""))
    return any(
        (*displacement(start.at, facing, goal.at), (goal.facing - facing) % 6) in table
        for facing in (FACINGS if start.speed == 0 and ship.mr else (start.facing,))
    )


class Chase:
    """How many moves a ship would need to join the freighter on its run, speed for speed."""

    def __init__(self, ship: Ship, run: list[Fix]) -> None:
        self._ship, self._run = ship, run
        self._spans: dict[int, list[tuple[int, int, int]]] = {}

    def moves(self, fix: Fix) -> float:
        best, agility = 99.0, 3 / max(self._ship.mr, 0.5)
        for n, (least, most, mismatch) in enumerate(self._span(fix.speed)):
            if n + 1 >= best:
                break
            goal = self._run[n]
            gap = distance(fix.at, goal.at)
            # Two hexes flown the present way show how much of a detour its facing costs.
            detour = (distance(ahead(fix.at, fix.facing, 2), goal.at) + 2 - gap) * agility
            detour += hexsides_between(fix.facing, goal.facing) * agility / 2
            # In a single move there is little room to lose distance by weaving.
            miss = max(0.0, gap + detour - most, least / (n + 1.3) - gap)
            best = min(best, n + 1 + miss / 4 + mismatch / 2 + (gap + detour) / (most + 1) / 4)
        # Of two courses that arrive together, the slower leaves more room to change its mind.
        return best + 0.02 * max(0, fix.speed - self._run[0].speed)

    def _span(self, speed: int) -> list[tuple[int, int, int]]:
        """For each move ahead, the least and most hexes flown, and any speed left unmatched."""
        if speed not in self._spans:
            adf, spans = self._ship.adf, []
            for moves, goal in enumerate(self._run, 1):
                steps = [(adf * n, adf * (moves - n)) for n in range(1, moves + 1)]
                least = sum(max(0, speed - done, goal.speed - left) for done, left in steps)
                most = sum(min(speed + done, goal.speed + left) for done, left in steps)
                spans.append((least, most, max(0, abs(speed - goal.speed) - adf * moves)))
            self._spans[speed] = spans
        return self._spans[speed]
