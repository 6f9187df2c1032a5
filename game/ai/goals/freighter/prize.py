"""The freighter's own move: for the edge, and if it can, out of the boarders' way."""

from functools import partial
from random import Random

from game.ai.goals.freighter.forecast import Fix, can_match, end_of, fix_of, moves_to_exit
from game.ai.goals.freighter.repertoire import spread, strain
from game.ai.goals.freighter.skills import Skill
from game.ai.players import Choice
from game.board.hexes import hexsides_between
from game.engine.dice import D100
from game.rules.knight_hawks.courses import Course, held_course, helm
from game.rules.knight_hawks.movement import is_too_far
from game.rules.knight_hawks.ships import MR, NAVIGATION, Ship
from game.scenarios.freighter.convoy import Convoy
from game.scenarios.freighter.grapple import boarding_test, may_grapple
from game.scenarios.freighter.stakes import capture_chance
from game.scenarios.freighter.victory import can_escape, escapes, next_positions

_A_MOVE = 0.12
"""What one more move on the map takes from the chance of getting home."""


def fly_freighter(battle: Convoy, skill: Skill, rng: Random) -> Choice:
    ship = battle.freighter
    if can_escape(battle):
        ways_out = (it for it in next_positions(battle) if escapes(battle, it))
        course = min(ways_out, key=lambda it: it.adf_used + it.mr_used)
        return _chosen(course, "This takes the freighter off the map, and wins.")
    count = 1000 if skill.looks_ahead else skill.courses
    courses = [held_course(battle, ship), *spread(ship, helm(battle, ship), count)]
    if _is_adrift(battle):
        course = min(courses, key=partial(_creeping, battle))
        system, fault = (NAVIGATION, "its navigation is hit") if ship.mr else (MR, "it cannot turn")
        slowly = "should slow down" if ship.speed > 1 else "can only creep"
        until = "for good" if system in ship.beyond_repair else "until it is repaired"
        return _chosen(course, f"The freighter {slowly} {until}, since {fault}.")
    if skill.beginner and ship.speed >= 5 and rng.random() < 0.75:
        courses = [it for it in courses if it.speed <= ship.speed] or courses
    enemies = battle.fleet(1 - battle.holder) if skill.looks_ahead else []
    hunters = [it for it in enemies if may_grapple(battle, it) and not battle.tether(it)]

    def delay(course: Course) -> float:
        if is_too_far(battle, course):
            return 1000.0
        stress = course.stress / 100 / _A_MOVE
        return moves_to_exit(battle, end_of(course)) + stress + 0.001 * course.turns

    def cost(course: Course) -> float:
        return delay(course) + _chance_of_capture(battle, hunters, end_of(course)) / _A_MOVE

    course = min(courses, key=cost)
    if delay(course) > min(map(delay, courses)):
        return _chosen(course, "A small swerve makes the freighter harder to grapple.")
    return _chosen(course, "The freighter should run for its way out.")


def _is_adrift(battle: Convoy) -> bool:
    """Whether speed would only take it off the map somewhere else."""
    ship = battle.freighter
    if ship.mr:
        return NAVIGATION in ship.faults
    return hexsides_between(ship.facing, battle.heading(battle.holder)) > 1


def _creeping(battle: Convoy, course: Course) -> tuple[int, ...]:
    """Ranks a course. From a crawl a ship can stop, and a stopped ship may face as it likes."""
    place = battle.hexes_off_map(course.at), abs(battle.hexes_to_go(battle.holder, course.at))
    return is_too_far(battle, course), course.stress, max(course.speed, 1), *place, course.speed


def _chosen(course: Course, reason: str) -> Choice:
    return Choice(course.plot, reason + strain(course))


def _chance_of_capture(battle: Convoy, hunters: list[Ship], fix: Fix) -> float:
    """That the ships able to grapple it there in reply go on to take it."""
    last_move, safe = moves_to_exit(battle, fix) <= 1, 1.0
    for ship in hunters:
        if can_match(ship, fix_of(ship), fix):
            once = boarding_test(ship).chance(D100)
            safe *= 1 - (once if last_move else capture_chance(battle, ship))
    return 1 - safe
