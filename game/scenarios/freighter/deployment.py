"""Placing ships: at set-up, and when the reinforcements arrive."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct

from game.board.hexes import FACING_NAMES, FACINGS, Hex
from game.engine.actions import Action, Decision, Done, Option
from game.engine.errors import Refusal
from game.engine.records import Seat
from game.engine.steps import Ask
from game.rules.knight_hawks.actions import DONE
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import (
    FREIGHTER,
    PIRATES,
    REINFORCEMENT,
    UPF,
    VANGUARD,
    Convoy,
    Place,
)

ESCORT_SPEED = 5
TOP_ENTRY_SPEED = 55
USUAL_ENTRY_SPEED = 10


class Berth(Struct, frozen=True):
    """Where a ship may be placed, and at what speeds. It may face any way."""

    hexes: tuple[Hex, ...]
    slowest: int
    fastest: int

    def nearest(self, row: int) -> Hex:
        return min(self.hexes, key=lambda it: abs(it[1] - row))


def waiting(battle: Convoy, seat: Seat) -> list[Ship]:
    """The ships that a seat has yet to place: in set-up, all but its reinforcements."""
    late = battle.state.turn > 0
    return [
        it
        for it in battle.pieces.values()
        if it.seat == seat and it.at is None and not it.fate and (it.role == REINFORCEMENT) == late
    ]


def berth(battle: Convoy, ship: Ship) -> Berth:
    if ship.role == VANGUARD:
        return Berth((battle.centre,), ESCORT_SPEED, ESCORT_SPEED)
    edge = _edge_of(ship)
    column, rows = battle.entry_column(edge), int(battle.state.setup.layout.height)
    hexes = tuple((column, row) for row in range(rows))
    return Berth(hexes, *((ESCORT_SPEED,) * 2 if edge == UPF else (0, TOP_ENTRY_SPEED)))


def usual_place(battle: Convoy, ship: Ship) -> Place:
    """Line abreast and facing in, with the freighter or the heaviest ship in the middle."""
    edge, allowed = _edge_of(ship), berth(battle, ship)
    line = [it for it in battle.pieces.values() if _line_of(it) == _line_of(ship)]
    line.sort(key=lambda it: (it.role != FREIGHTER, -it.profile.hp))
    rank = [it.id for it in line].index(ship.id)
    middle = battle.centre[1]
    if ship.role == REINFORCEMENT:
        middle = battle.freighter.hex[1]
    row = middle + (rank + 1) // 2 * (-2 if rank % 2 else 2)
    at = allowed.nearest(row)
    return Place(ship.id, at, battle.heading(edge), min(USUAL_ENTRY_SPEED, allowed.fastest))


class Deploy(Ask[Convoy], frozen=True, tag="freighter.deploy"):
    seat: Seat

    def forced(self, battle: Convoy) -> Action | None:
        quick = battle.state.turn == 0 and battle.option("quick_setup")
        return DONE if quick or not waiting(battle, self.seat) else None

    def decision(self, battle: Convoy) -> Decision:
        if battle.state.turn:
            prompt = "Place your reinforcements on the pirates' edge, at any speed and facing."
        elif self.seat == UPF:
            prompt = "Place your ships on your edge and your scout in the centre, facing any way."
        else:
            prompt = "Place your ships on your edge, at any speed and facing."
        usual = Option("Use the usual formation", DONE, "Places every ship that is still waiting.")
        ships = tuple(it.id for it in waiting(battle, self.seat))
        return Decision(self.seat, _rule(battle), prompt, options=(usual,), pieces=ships)

    def check(self, battle: Convoy, action: Action) -> None:
        if isinstance(action, Done):
            return
        rule, ships = _rule(battle), {it.id: it for it in waiting(battle, self.seat)}
        if not isinstance(action, Place):
            raise Refusal(rule, "The waiting ships must be placed first.")
        if action.ship not in ships:
            raise Refusal(rule, f"{action.ship} is not one of the ships to place now.")
        ship = ships[action.ship]
        allowed = berth(battle, ship)
        if action.at not in allowed.hexes:
            edge = f"on the map's {'east' if allowed.hexes[0][0] else 'west'} edge"
            where = "in the centre of the map" if ship.role == VANGUARD else edge
            raise Refusal(rule, f"{ship.id} must start {where}.")
        if action.facing not in FACINGS:
            raise Refusal(rule, "A ship must face one of the six hexsides.")
        if not allowed.slowest <= action.speed <= allowed.fastest:
            span = " to ".join(map(str, dict.fromkeys((allowed.slowest, allowed.fastest))))
            raise Refusal(rule, f"{ship.id} must start at a speed of {span}.")

    def answer(self, battle: Convoy, action: Action) -> None:
        battle.state.seat = self.seat
        if isinstance(action, Place):
            _place(battle, action)
            battle.then(self)
            return
        for ship in waiting(battle, self.seat):
            _place(battle, usual_place(battle, ship))
        if battle.state.turn == 0:
            battle.state.seat = PIRATES  # They place second, and then move first.

    def candidates(self, battle: Convoy, rng: Random) -> Iterator[Action]:
        ship = rng.choice(waiting(battle, self.seat))
        allowed = berth(battle, ship)
        facing = (battle.heading(_edge_of(ship)) + rng.randint(-1, 1)) % 6
        speed = rng.randint(allowed.slowest, min(allowed.fastest, 2 * USUAL_ENTRY_SPEED))
        yield Place(ship.id, rng.choice(allowed.hexes), facing, speed)
        yield DONE


def _rule(battle: Convoy) -> str:
    return "freighter.reinforcements" if battle.state.turn else "freighter.setup"


def _edge_of(ship: Ship) -> Seat:
    return PIRATES if ship.seat == PIRATES or ship.role == REINFORCEMENT else UPF


def _line_of(ship: Ship) -> tuple[Seat | None, str]:
    return ship.seat, "" if ship.role == FREIGHTER else ship.role


def _place(battle: Convoy, order: Place) -> None:
    battle.change(order.ship, at=order.at, facing=order.facing, speed=order.speed)
    battle.tell(
        _rule(battle),
        f"{order.ship} {'arrives' if battle.state.turn else 'takes station'}",
        piece=order.ship,
        path=(order.at,),
        detail=f"Speed {order.speed}, facing {FACING_NAMES[order.facing]}",
    )
