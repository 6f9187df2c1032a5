"""Speed, thrust and turning: what a plot does, and whether the ship can fly it."""

from functools import lru_cache
from typing import NamedTuple

from game.board.hexes import FACINGS, Facing, Hex, hexsides_between, trace
from game.engine.errors import Refusal
from game.engine.wording import counted
from game.rules.knight_hawks.actions import AHEAD, LEFT, RIGHT, Plot
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.ships import Ship

TURNS = {AHEAD: 0, LEFT: 1, RIGHT: -1}
EITHER_WAY = LEFT + RIGHT


class Helm(NamedTuple):
    """The limits on a ship's next move."""

    slowest: int
    fastest: int
    mr: int
    must_turn: str
    """The ways it may turn, if it must turn in every hex until its MR is spent."""

    def letters(self, legs: str) -> str:
        """What the ship may do in the hex that follows these legs."""
        if len(legs) - legs.count(AHEAD) >= self.mr:
            return AHEAD
        return self.must_turn or AHEAD + EITHER_WAY


class Course(NamedTuple):
    """Where a plot takes a ship, and at what cost. `ship` is as it stood before the move."""

    ship: Ship
    legs: str
    pivot: Facing | None
    at: Hex
    facing: Facing

    @property
    def plot(self) -> Plot:
        return Plot(self.ship.id, self.legs, self.pivot)

    @property
    def speed(self) -> int:
        return len(self.legs)

    @property
    def adf_used(self) -> int:
        return abs(len(self.legs) - self.ship.speed)

    @property
    def turns(self) -> int:
        return len(self.legs) - self.legs.count(AHEAD)

    @property
    def mr_used(self) -> int:
        """Its turns and the hexsides of its pivot, which count for stress but not against MR."""
        pivoted = 0 if self.pivot is None else hexsides_between(self.ship.facing, self.pivot)
        return self.turns + pivoted

    @property
    def stays_masked(self) -> bool:
        return self.ship.masked and self.steady

    @property
    def steady(self) -> bool:
        """Whether it keeps speed and heading, and so keeps a masking screen."""
        return not self.adf_used and not self.mr_used

    @property
    def stress(self) -> int:
        """The chance in a hundred that the ship breaks up."""
        weakness = hull_weakness(self.ship)
        return weakness and min(100, weakness * (self.adf_used + self.mr_used))

    @property
    def path(self) -> tuple[Hex, ...]:
        facing = self.ship.facing if self.pivot is None else self.pivot
        return _fly(self.ship.hex, facing, self.legs)[0]


def hull_weakness(ship: Ship) -> int:
    """The chance in a hundred of breaking up, for each point of ADF or MR that a move uses."""
    return max(0, ship.damage - ship.profile.hp // 2)


def helm(battle: Battle, ship: Ship) -> Helm:
    slowest, fastest = max(0, ship.speed - ship.adf), ship.speed + ship.adf
    must_turn = battle.facts.veers.get(ship.id, "")
    if ship.evading:
        slowest, must_turn = max(slowest, min(ship.mr, fastest)), must_turn or EITHER_WAY
    return Helm(slowest, fastest, ship.mr, must_turn)


def may_pivot(ship: Ship) -> bool:
    return ship.speed == 0 and ship.mr > 0


def chart(ship: Ship, legs: str, pivot: Facing | None = None) -> Course:
    path, facing = _fly(ship.hex, ship.facing if pivot is None else pivot, legs)
    return Course(ship, legs, pivot, path[-1], facing)


def held_course(battle: Battle, ship: Ship) -> Course:
    """The move of a ship given no orders: as near to straight on, at the same speed, as it may."""
    limits = helm(battle, ship)
    speed = max(ship.speed, limits.slowest)
    weave = (limits.must_turn * ship.mr)[: min(ship.mr, speed)]
    return chart(ship, weave.ljust(speed, AHEAD))


def has_choice(battle: Battle, ship: Ship) -> bool:
    """Whether there is more than one move that the ship could make."""
    if ship.adf and not ship.evading:
        return True
    limits = helm(battle, ship)
    steers = limits.mr > 0 and len(limits.must_turn) != 1
    return limits.slowest < limits.fastest or may_pivot(ship) or steers


def check_course(battle: Battle, ship: Ship, legs: str, pivot: Facing | None) -> None:
    """Raise a `Refusal` unless the ship can fly this whole move."""
    limits = helm(battle, ship)
    check_turns(ship, limits, legs, pivot)
    slowest = max(0, ship.speed - ship.adf)
    if not slowest <= len(legs) <= limits.fastest:
        span = f"{slowest} to {limits.fastest}" if ship.adf else f"exactly {ship.speed}"
        raise Refusal("hawks.speed", f"{ship.id} must move {span} hexes, not {len(legs)}.")
    if len(legs) < limits.slowest:
        raise Refusal(
            "hawks.evasion",
            f"{ship.id} is evading, so it must move {limits.slowest} hexes or more.",
        )


def check_turns(ship: Ship, limits: Helm, legs: str, pivot: Facing | None) -> None:
    """Raise a `Refusal` unless the ship can turn like this, whatever its speed is to be."""
    if legs.strip(AHEAD + EITHER_WAY):
        raise Refusal("hawks.turning", "A course is written with the letters F, L and R only.")
    if pivot is not None and pivot != ship.facing:
        if pivot not in FACINGS:
            raise Refusal("hawks.pivot", "A ship must face one of the six hexsides.")
        if not may_pivot(ship):
            why = "it is moving" if ship.speed else "its steering is gone"
            raise Refusal("hawks.pivot", f"{ship.id} cannot pivot on the spot, as {why}.")
    if len(legs) - legs.count(AHEAD) > limits.mr:
        most = f"can make only {counted(limits.mr, 'turn')}" if limits.mr else "cannot turn"
        raise Refusal("hawks.turning", f"{ship.id} {most} in this move.")
    if limits.must_turn and legs[: limits.mr].strip(limits.must_turn):
        hexes = f"in every hex until it has made {counted(limits.mr, 'turn')}"
        if limits.must_turn == EITHER_WAY:
            raise Refusal("hawks.evasion", f"{ship.id} is evading, so it must turn {hexes}.")
        way = "left" if limits.must_turn == LEFT else "right"
        raise Refusal("hawks.navigation", f"Damaged navigation turns {ship.id} {way} {hexes}.")


@lru_cache(maxsize=64)
def _fly(at: Hex, facing: Facing, legs: str) -> tuple[tuple[Hex, ...], Facing]:
    """The path and the last facing. A move is charted and then flown, so the latest are kept."""
    facings = []
    for leg in legs:
        facings.append(facing)
        if leg != AHEAD:
            facing = (facing + TURNS[leg]) % 6
    return trace(at, facings), facing
