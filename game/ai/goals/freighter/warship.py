"""A warship's move: the shots it gains, the fire it draws, and its place beside the freighter."""

from math import ceil, inf
from random import Random

from msgspec.structs import replace

from game.ai.goals.freighter.exchanges import Exchange
from game.ai.goals.freighter.forecast import (
    HORIZON,
    Chase,
    Fix,
    can_match,
    end_of,
    fix_of,
    flat_out,
    likely_moves,
    moves_to_exit,
    straight_on,
)
from game.ai.goals.freighter.prospects import is_lost
from game.ai.goals.freighter.repertoire import arrivals, attack_runs, spread, strain
from game.ai.goals.freighter.skills import Skill
from game.ai.goals.freighter.strikes import Reply, strike
from game.ai.players import Choice
from game.board.hexes import FACING_NAMES, FACINGS, ahead, distance, hexsides_between
from game.engine.dice import D100
from game.engine.wording import listed, percent
from game.rules.knight_hawks.actions import RaiseScreen
from game.rules.knight_hawks.advice import ship_worth
from game.rules.knight_hawks.courses import Course, held_course, helm, hull_weakness
from game.rules.knight_hawks.movement import is_too_far
from game.rules.knight_hawks.screens import screens_to_raise
from game.rules.knight_hawks.ships import NAVIGATION, Ship
from game.rules.knight_hawks.tables import MASK
from game.scenarios.freighter.convoy import UPF, Convoy
from game.scenarios.freighter.grapple import boarding_test, grapples
from game.scenarios.freighter.stakes import PRIZE, capture_chance
from game.scenarios.freighter.victory import can_escape

_MASK_CHARGE = 1.5
_A_SHOT = 3
"""The least worth of a shot that is a reason for a move."""
_SLIGHT_STRESS = 10
"""The percentage points of risk to the hull that a better station can be worth."""
_NEAR_THE_MAP = 2
"""A safe course counts only if it ends at most so many hexes further off the map than any."""
_SUPPORT, _ASTRAY = 14, 8
"""Beyond so many hexes a ship is out of its friends' help, and out of the fight."""
_REPLY, _REPLY_TO_ONE = 0.8, 1.6
"""How much the enemy's best reply counts, beside a shot that is certain to be fired now."""
_NEXT_STRIKE = 0.4
"""Likewise for a shot of its own next turn."""
_OPENING = 0.4
"""The share of its stake that a boarder gains by being placed to grapple."""
_OVERLOOKED = 0.7
"""The chance that a beginner misses a grapple that is open to him."""
_RELIEF = 0.01
"""The share of its worth that each hex from a boarded freighter costs an escort."""
_TOO_LATE = 0.25
"""The weight of a move that an escort would need after the freighter has got home."""
_LEAST_GUARD = 6.0
"""The least worth by which an escort's station is weighed. With less, a fighter that has fired its
rockets would fly on for ever, to save the small cost of turning."""


class Captain:
    """Weighs the courses of one ship."""

    def __init__(self, battle: Convoy, ship: Ship, skill: Skill) -> None:
        self.battle, self.ship, self.skill = battle, ship, skill
        self.limits = helm(battle, ship)
        self.worth = ship_worth(battle, ship)
        self.escorting = ship.seat == battle.holder
        self.stake = PRIZE * capture_chance(battle, ship) if not self.escorting else 0.0
        run = self._foreseen_run()
        self.chase = Chase(ship, run)
        self.openings = self._openings() if self.stake and not skill.beginner else []
        desperate = skill.looks_ahead and is_lost(battle, battle.state.seat)
        self.exchange = Exchange(battle, ship, self.limits.fastest, desperate=desperate)
        self.alone = not skill.beginner and self._is_alone()
        self.wariness = _REPLY_TO_ONE if self.alone else _REPLY * skill.looks_ahead
        self.reply = Reply(battle, ship, self.worth) if self.wariness else None
        self.fight = run[0].at
        self.far_escort = self.escorting and self._gap(battle.freighter.id) > _SUPPORT
        self.relieves = self.far_escort and bool(battle.boarders) and not skill.beginner
        """Whether it hurries to a boarded freighter, which may never make the run foreseen."""
        running = self.escorting and not (battle.boarders or skill.beginner)
        self.moves_left = ceil(moves_to_exit(battle, fix_of(battle.freighter))) if running else inf
        self.quarry = self.exchange.quarry() if skill.looks_ahead else None

    def choose(self, rng: Random) -> Choice:
        blur = 6.0 if self.skill.beginner else 0.01
        courses = self._courses()
        if self.skill.beginner and self.stake and rng.random() < _OVERLOOKED:
            courses = [it for it in courses if not grapples(self.battle, it)] or courses
        if not self.skill.beginner:
            courses = self._worth_their_stress(courses)
        ranked = sorted(
            ((self._promise(it) + blur * rng.random(), it) for it in courses),
            key=lambda pair: -pair[0],
        )
        shortlist = ranked[: self.skill.studied]
        if not self.skill.beginner:
            shortlist += [(self._promise(it) - cost, it) for it, cost in self._under_cover()]
            shortlist = [(value - self.exchange.danger(it), it) for value, it in shortlist]
        course = max(shortlist, key=lambda pair: pair[0])[1]
        if course.ship.masked and not self.ship.masked:
            return Choice(RaiseScreen(self.ship.id), "A masking screen blunts the lasers ahead.")
        ending = f"End at speed {course.speed}, facing {FACING_NAMES[course.facing]}."
        return Choice(course.plot, f"{self._reason(course)} {ending}{strain(course)}")

    def _courses(self) -> list[Course]:
        ship, limits, freighter = self.ship, self.limits, self.battle.freighter
        courses = [held_course(self.battle, ship), *spread(ship, limits, self.skill.courses)]
        for facing in FACINGS if self.escorting else (freighter.facing,):
            courses += arrivals(ship, limits, freighter.hex, facing, (freighter.speed,))
        if self.stake and not freighter.speed:
            # A ship that stops enters no hex, so it must be in the freighter's a move earlier.
            for facing in FACINGS:
                courses += arrivals(ship, limits, freighter.hex, facing, range(1, ship.adf + 1))
        if ship.ready_weapons:
            targets = self.exchange.targets
            near = [it for it in targets if self._gap(it) <= limits.fastest + 4]
            near.sort(key=lambda it: -targets[it])
            ranges = (0, 1, 2, 4) if self.skill.looks_ahead else (0, 2)
            for target in near[: 4 if self.skill.looks_ahead else 2]:
                courses += attack_runs(ship, limits, self.battle.pieces[target], ranges)
        return courses

    def _worth_their_stress(self, courses: list[Course]) -> list[Course]:
        """Those that take little more risk to the hull than it must, or that pay for the rest."""
        out = [self.battle.hexes_off_map(it.at) for it in courses]
        near = min(out) + _NEAR_THE_MAP
        least = min(it.stress for it, hexes in zip(courses, out, strict=True) if hexes <= near)
        return [
            it for it in courses if it.stress <= least + _SLIGHT_STRESS or self._pays(it, least)
        ]

    def _pays(self, course: Course, least_stress: int) -> bool:
        """Whether a shot or a grapple, if the ship lives to make it, is worth the added risk. Its
        station counts for nothing, and its life for nothing beside the last chance to grapple."""
        if grapples(self.battle, course) and can_escape(self.battle):
            return True
        gain = self._gain(course)
        risked = (course.stress - least_stress) * self.worth
        return gain > _A_SHOT and gain * (100 - course.stress) > risked

    def _gain(self, course: Course) -> float:
        boards = self.stake and grapples(self.battle, course)
        return self.exchange.shot(course) + (PRIZE / 10 + self.stake if boards else 0.0)

    def _foreseen_run(self) -> list[Fix]:
        """A beginner follows the freighter, and leads it only with a ship that could board it."""
        freighter = self.battle.freighter
        if not self.skill.beginner:
            return flat_out(self.battle)
        return straight_on(freighter) if self.stake else [fix_of(freighter)] * HORIZON

    def _is_alone(self) -> bool:
        """Whether it is an escort so far from its fleet that it would draw every enemy's fire."""
        others = (it for it in self.battle.fleet(self.ship.seat) if it.id != self.ship.id)
        return self.escorting and all(distance(it.hex, self.ship.hex) > _SUPPORT for it in others)

    def _gap(self, other: str) -> int:
        return distance(self.ship.hex, self.battle.pieces[other].hex)

    def _under_cover(self) -> list[tuple[Course, float]]:
        """The steady course behind a masking screen, with the cost of raising one."""
        masked = self.ship.masked
        if not self.exchange.enemies or not (masked or MASK in screens_to_raise(self.ship)):
            return []
        course = held_course(self.battle, replace(self.ship, masked=True))
        return [(course, 0.0 if masked else _MASK_CHARGE)] if course.steady else []

    def _promise(self, course: Course) -> float:
        """A course's worth before the enemy's fire is counted."""
        off_map = self.battle.hexes_off_map(course.at)
        if off_map and is_too_far(self.battle, course):
            return -10 * PRIZE
        if off_map:
            # Where it would drift next counts too, so that a stray brakes and comes round.
            off_map += self.battle.hexes_off_map(ahead(course.at, course.facing, course.speed))
        gain = self._gain(course)
        value = gain + self._station(end_of(course))
        if not self.skill.beginner:
            value -= course.stress / 100 * (self.worth + max(gain, self.stake))
        if self._is_running_wide(course):
            value -= course.speed * (3 + self.stake / 3)
        if self.reply:
            # Deep space is no refuge: a ship that hides there is as good as lost.
            exposed = [course.at, self.ship.hex] if off_map else [course.at]
            if self._deserts(course):
                exposed.append(self.battle.freighter.hex)
            value -= self.wariness * max(map(self.reply.cost, exposed))
        if self.quarry:
            value += _NEXT_STRIKE * strike(self.ship, end_of(course), self.quarry, self.fight)
        return value - 0.05 * course.turns - 0.3 * off_map

    def _deserts(self, course: Course) -> bool:
        """Whether one of an escort in company would leave the freighter. Each would flee the whole
        of the enemy's reply in turn, so it is charged the fire that it leaves to the others."""
        close = self.escorting and not (self.far_escort or self.alone)
        return close and self._from_the_freighter(course) > _ASTRAY

    def _from_the_freighter(self, course: Course) -> int:
        """From where it is or where it is going, whichever is nearer."""
        return min(distance(course.at, it) for it in (self.battle.freighter.hex, self.fight))

    def _is_running_wide(self, course: Course) -> bool:
        """Whether it can hardly steer and is heading away, so that speed only loses it ground."""
        if self.ship.mr > 1 and NAVIGATION not in self.ship.faults:
            return False
        gap = distance(course.at, self.fight)
        return gap > _ASTRAY and distance(ahead(course.at, course.facing), self.fight) >= gap

    def _station(self, fix: Fix) -> float:
        """How well placed it would be to guard the freighter, or to grapple it next turn."""
        guard = max(self.worth, _LEAST_GUARD)
        if self.relieves:
            places = fix.at, ahead(fix.at, fix.facing, fix.speed)
            return -_RELIEF * guard * sum(distance(it, self.fight) for it in places)
        moves = self.chase.moves(fix)
        if self.escorting:
            near = max(0, 6 - distance(fix.at, self.battle.freighter.hex))
            moves -= (1 - _TOO_LATE) * max(0, moves - self.moves_left)
            return (near / 60 - moves / 10) * guard
        value = -moves * (2 + self.stake / 6)
        if self._lies_alongside(fix):
            value += _OPENING * self.stake
        if moves < 2.6:
            for goal, chance in self.openings:
                if can_match(self.ship, fix, goal):
                    value += _OPENING * self.stake * chance
        return value

    def _lies_alongside(self, fix: Fix) -> bool:
        """Whether it could stop in a stopped freighter's hex, and there turn to match it."""
        freighter, ship = self.battle.freighter, self.ship
        stops = fix.at == freighter.at and fix.speed <= ship.adf
        return stops and not freighter.speed and ship.mr > 0

    def _openings(self) -> list[tuple[Fix, float]]:
        """The freighter's likely moves; looking ahead, those that no friend covers count more."""
        moves = likely_moves(self.battle, self.skill.forecasts)
        if not self.skill.looks_ahead:
            return moves
        placed = [
            it
            for it in self.battle.fleet(self.ship.seat)
            if it.id in self.battle.facts.tracks and not it.profile.fighter
        ]
        return [
            (goal, chance * (0.8 if any(can_match(it, fix_of(it), goal) for it in placed) else 1.4))
            for goal, chance in moves
        ]

    def _reason(self, course: Course) -> str:
        ship = self.ship.id
        if grapples(self.battle, course):
            once = percent(boarding_test(self.ship).chance(D100))
            in_all = percent(capture_chance(self.battle, self.ship))
            return (
                f"{ship} can grapple after this move. While it survives it has {once} a turn to"
                f" seize the freighter, or {in_all} before it is shaken off."
            )
        if self.exchange.shot(course) > _A_SHOT:
            targets = listed(self.exchange.in_reach(course), "or")
            return f"After this move {ship} can fire on {targets}."
        if not (self.stake or self.far_escort) and (excuse := self._why_so_far(course)):
            return excuse
        if self.escorting:
            return self._why_this_station(course)
        if can_escape(self.battle) and not self._is_the_last_half:
            return f"{self._why_not_grapple()}, and the freighter can get away next move."
        if self.stake:
            return self._why_this_chase(course)
        if course.speed >= self.ship.speed:
            return f"{ship} should close on the freighter, where the fight will be."
        if (gap := self._gap(self.battle.freighter.id)) > _SUPPORT:
            if distance(self.ship.hex, self.fight) >= gap:
                return f"{ship} should follow the freighter, easing off so as not to overshoot it."
            return f"{ship} has time in hand, so it can ease off until the freighter is nearer."
        return f"{ship} should slow down, to stay near the freighter, where the fight will be."

    def _why_this_station(self, course: Course) -> str:
        ship = self.ship.id
        if self.far_escort and self._loses_ground(course):
            return self._handicap(course) or self._why_go_wide(course, "to the freighter")
        if self.relieves:
            return f"{ship} should hurry toward the boarders."
        if self.far_escort or distance(course.at, self.battle.freighter.hex) > _ASTRAY:
            return f"{ship} should fall in with the freighter's run, to guard it."
        return f"{ship} should keep with the freighter, to guard it."

    def _why_so_far(self, course: Course) -> str:
        """Nothing, unless the course takes it out of the fight."""
        ship, freighter = self.ship, self.battle.freighter
        if self._from_the_freighter(course) <= max(self._gap(freighter.id), _ASTRAY):
            return ""
        if self.reply and self.reply.cost(course.at) < self.reply.cost(freighter.hex) / 2:
            return f"{ship.id} should keep out of the enemy's reach for now."
        return self._why_go_wide(course, "to the freighter")

    def _why_this_chase(self, course: Course) -> str:
        if self.ship.mr and not self._loses_ground(course):
            return f"This lines {self.ship.id} up to match the freighter's course."
        return self._handicap(course) or self._why_go_wide(course, "onto the freighter's course")

    @property
    def _is_the_last_half(self) -> bool:
        state = self.battle.state
        return state.seat == UPF and state.turn >= int(self.battle.option("max_turns"))

    def _loses_ground(self, course: Course) -> bool:
        return distance(course.at, self.fight) > max(distance(self.ship.hex, self.fight), _ASTRAY)

    def _handicap(self, course: Course) -> str:
        """The damage that keeps it from a better course, if any does."""
        ship = self.ship
        if not ship.mr:
            return f"{ship.id} cannot turn, so this is the best course left to it."
        if hull_weakness(ship) and not course.stress:
            return f"{ship.id} should spare its damaged hull, though that takes it further off."
        return ""

    def _why_go_wide(self, course: Course, whither: str) -> str:
        run = self.battle.freighter.facing
        if all(hexsides_between(it, run) <= 1 for it in (self.ship.facing, course.facing)):
            return f"{self.ship.id} should fall in with the freighter's run, to meet it further on."
        return f"{self.ship.id} needs room to come round {whither}."

    def _why_not_grapple(self) -> str:
        ship = self.ship
        if ship.profile.fighter:
            return f"{ship.id} has no good shot"
        if ship.id in self.battle.facts.shaken_off:
            return f"{ship.id} was shaken off and may not grapple this turn"
        return f"{ship.id} cannot grapple now"
