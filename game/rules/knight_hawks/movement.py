"""The movement phase: the moving side flies each of its ships, in any order."""

from collections.abc import Iterator
from random import Random

from game.board.hexes import FACING_NAMES, ahead, distance
from game.engine.actions import Action, Decision, Done, Option
from game.engine.dice import D10, D100, Roll, Target, at_most, risking
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.engine.wording import counted
from game.rules.knight_hawks.actions import AHEAD, DONE, LEFT, RIGHT, Plot, RaiseScreen
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import (
    EITHER_WAY,
    Course,
    chart,
    check_course,
    has_choice,
    held_course,
    helm,
    hull_weakness,
    may_pivot,
)
from game.rules.knight_hawks.screens import check_screen, drop_mask, raise_screen, screens_to_raise
from game.rules.knight_hawks.ships import NAVIGATION, Ship

OFF_MAP_LIMIT = 20

_HOLD = Option("Hold course", DONE, "Every ship yet to move flies straight on at its speed.")
_END = Option("End movement", DONE)


def unmoved(battle: Battle) -> list[Ship]:
    """The moving side's ships that still have to fly."""
    seat, tracks = battle.state.seat, battle.facts.tracks
    return [
        it
        for it in battle.state.pieces.values()
        if it.seat == seat and it.at and it.id not in tracks and not battle.tether(it)
    ]


def has_yet_to_veer(battle: Battle, ship: Ship) -> bool:
    """Whether a die will choose the way that its next move turns."""
    can_veer = NAVIGATION in ship.faults and ship.mr > 0 and ship.speed + ship.adf > 0
    return can_veer and ship.id not in battle.facts.veers


class Steering(Step[Battle], frozen=True, tag="hawks.steering"):
    """Ships with damaged navigation find out which way they will veer."""

    def run(self, battle: Battle) -> None:
        for ship in unmoved(battle):
            if has_yet_to_veer(battle, ship):
                roll = Roll(D10, battle.throw("hawks.navigation", D10))
                way, word = (LEFT, "left") if roll.total <= 5 else (RIGHT, "right")
                battle.note(veers=battle.facts.veers | {ship.id: way})
                text = f"Damaged navigation pulls {ship.id} to the {word}"
                battle.tell("hawks.navigation", text, roll, piece=ship.id)


class Movement(Ask[Battle], frozen=True, tag="hawks.movement"):
    begun: bool = False
    """Once the side has had its say, only a ship with a move to choose keeps the phase open."""

    def decision(self, battle: Battle) -> Decision:
        ships = tuple([it.id for it in unmoved(battle)])
        prompt = "Choose a ship and plot its course." if ships else "No ship has a course to plot."
        options = (_HOLD if ships else _END, *battle.special_orders())
        return Decision(battle.state.seat, "hawks.speed", prompt, options=options, pieces=ships)

    def forced(self, battle: Battle) -> Action | None:
        for ship in unmoved(battle):
            if has_choice(battle, ship) or screens_to_raise(ship):
                return None
        if not self.begun and (
            battle.special_orders() or any(map(screens_to_raise, battle.fleet(battle.state.seat)))
        ):
            return None
        return DONE

    def check(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Plot):
            ship = battle.own_ship(action.ship, battle.state.seat, "hawks.sequence")
            if refusal := battle.tether(ship):
                raise refusal
            if ship.id in battle.facts.tracks:
                raise Refusal("hawks.sequence", f"{ship.id} has already moved this turn.")
            check_course(battle, ship, action.legs, action.pivot)
        elif isinstance(action, RaiseScreen):
            check_screen(battle, action)
        elif not isinstance(action, Done) and not battle.is_special(action):
            raise Refusal("hawks.sequence", "That must wait, as ships are moving now.")

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Plot):
            battle.then(_GOING_ON)
            fly(battle, chart(battle.pieces[action.ship], action.legs, action.pivot))
        elif isinstance(action, Done):
            battle.then(*(HoldCourse(it.id) for it in unmoved(battle)))
        elif isinstance(action, RaiseScreen):
            battle.then(self)
            raise_screen(battle, action)
        else:
            battle.then(Steering(), self)
            battle.obey(action)

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        ships = unmoved(battle)
        if rng.random() < (0.03 if ships else 0.3) and (special := battle.special_orders()):
            yield rng.choice(special).action
        while ships:
            ship = ships.pop(int(rng.random() * len(ships)))
            if rng.random() < 0.05 and (screens := screens_to_raise(ship)):
                yield RaiseScreen(ship.id, rng.choice(screens))
            yield _wander(battle, ship, rng)
        yield DONE


_GOING_ON = Movement(begun=True)


class HoldCourse(Step[Battle], frozen=True, tag="hawks.hold-course"):
    ship: PieceId

    def run(self, battle: Battle) -> None:
        fly(battle, held_course(battle, battle.pieces[self.ship]))


class HullStress(Step[Battle], frozen=True, tag="hawks.hull-stress"):
    """A badly holed ship that has used thrust or turned may break up."""

    ship: PieceId
    points: int

    def run(self, battle: Battle) -> None:
        ship = battle.pieces[self.ship]
        wording = f"{ship.id}'s hull gives way", f"{ship.id}'s hull takes the strain"
        if battle.roll(
            "hawks.stress", D100, stress_test(ship, self.points), wording, piece=ship.id
        ):
            battle.remove(ship.id, "broke up", "hawks.stress", f"{ship.id} breaks up", "blast")


class Withdraw(Step[Battle], frozen=True, tag="hawks.withdraw"):
    ship: PieceId

    def run(self, battle: Battle) -> None:
        if battle.pieces[self.ship].at is not None:
            text = f"{self.ship} is too far out to return, and is withdrawn"
            battle.remove(self.ship, "withdrawn", "hawks.off-map", text)


def stress_test(ship: Ship, points: int) -> Target:
    """The roll on which a ship breaks up after using so many points of ADF and MR."""
    weakness = hull_weakness(ship)
    reason = f"{weakness} damage past half its hull × {points} ADF and MR"
    return risking("breaks up", at_most(weakness * points, reason))


def is_too_far(battle: Battle, course: Course) -> bool:
    """Whether the ship would be withdrawn at the end of this course."""
    return battle.hexes_off_map(course.at) > OFF_MAP_LIMIT


def fly(battle: Battle, course: Course) -> None:
    ship, speed = course.ship, len(course.legs)
    if ship.masked and not course.steady:
        drop_mask(battle, ship)
    path = battle.cut_short(ship, course.path)
    flown = course if len(path) > speed else chart(ship, course.legs[: len(path) - 1], course.pivot)
    battle.change(ship.id, at=flown.at, facing=flown.facing, speed=speed, evading=False)
    battle.note(tracks=battle.facts.tracks | {ship.id: path})
    heading = f"Facing {FACING_NAMES[flown.facing]}"
    battle.tell("hawks.speed", _move_text(course), piece=ship.id, path=path, detail=heading)
    battle.after_move(course)
    if is_too_far(battle, course):
        battle.then(Withdraw(ship.id))
    if course.stress:
        battle.then(HullStress(ship.id, course.adf_used + course.mr_used))


def _move_text(course: Course) -> str:
    ship, speed = course.ship, len(course.legs)
    if speed == 0:
        verb = "stops" if ship.speed else "pivots" if course.mr_used else "lies still"
        return f"{ship.id} {verb}"
    if course.pivot not in (None, ship.facing):
        return f"{ship.id} pivots, and sets off at speed {speed}"
    if speed == ship.speed:
        return f"{ship.id} moves {counted(speed, 'hex')}"
    return f"{ship.id} {'speeds up' if speed > ship.speed else 'slows'} to {speed}"


def _wander(battle: Battle, ship: Ship, rng: Random) -> Plot:
    """Any legal plot; for a ship that has strayed off the map, the more homeward of two."""
    plot = _any_plot(battle, ship, rng)
    if not battle.hexes_off_map(ship.hex):
        return plot
    layout = battle.state.setup.layout
    middle = int(layout.width) // 2, int(layout.height) // 2

    def astray(plot: Plot) -> int:
        course = chart(ship, plot.legs, plot.pivot)
        return distance(ahead(course.at, course.facing, course.speed), middle)

    return min(plot, _any_plot(battle, ship, rng), key=astray)


def _any_plot(battle: Battle, ship: Ship, rng: Random) -> Plot:
    slowest, fastest, mr, must_turn = helm(battle, ship)
    speed = slowest + int(rng.random() * (fastest - slowest + 1))
    legs = [AHEAD] * speed
    if must_turn:
        legs[:mr] = rng.choices(must_turn, k=min(mr, speed))
    elif speed:
        for _ in range(int(rng.random() * (mr + 1))):
            legs[int(rng.random() * speed)] = EITHER_WAY[rng.random() < 0.5]
    return Plot(ship.id, "".join(legs), rng.randrange(6) if may_pivot(ship) else None)
