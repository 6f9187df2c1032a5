"""Placing ships one by one: at set-up, and when the reinforcements arrive."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from game.board.hexes import FACING_NAMES, Hex, ahead, distance
from game.engine.actions import Action
from game.engine.records import PieceId, Point
from game.engine.wording import listed
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import Convoy, Place
from game.scenarios.freighter.deployment import Berth, berth, usual_place
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks.console import Console, SpaceTool
from game.ui.scenes.knight_hawks.geometry import centre, hex_at, outline
from game.ui.scenes.knight_hawks.overlays import PATH, draw_ghost
from game.ui.scenes.knight_hawks.sheet import Row
from game.ui.scenes.tool import Aim, Desk

_SNAP = 3
"""A click this many hexes from the lit ones still counts as the nearest of them."""
_LEAP = 10


class Placing(SpaceTool):
    sheet_title = "Ships to place"

    def __init__(self, desk: Desk, console: Console) -> None:
        super().__init__(desk, console)
        self.convoy = cast("Convoy", self.battle)
        self.placement = self._start_placing(self.ready()[0])

    @property
    def ship(self) -> Ship:
        return self.battle.pieces[self.placement.ship]

    @property
    def berth(self) -> Berth:
        return berth(self.convoy, self.ship)

    @property
    def _edge(self) -> Iterator[Hex]:
        """Every hex in which a waiting ship may be placed."""
        ships = (self.battle.pieces[it] for it in self.ready())
        return (at for it in ships for at in berth(self.convoy, it).hexes)

    def subject(self) -> Sequence[Point]:
        """Later in the game a ship may be so far off the map as to push the lit edge from view."""
        ships = self.ship_places() if self.battle.state.phase == "setup" else []
        return [*map(centre, (*self._edge, self.convoy.centre)), *ships]

    def prompt(self) -> str:
        hexes = "a lit hex" if len(self.berth.hexes) > 1 else "the lit hex"
        news = "Reinforcements arrive, at any speed. " if self.battle.state.turn else ""
        return f"{news}Click {hexes} to place {self.placement.ship}, facing as shown."

    def targets(self) -> Sequence[Point]:
        return [
            centre(it) for it in sorted(self.berth.hexes, key=lambda it: it != self.placement.at)
        ]

    def commands(self) -> list[Command]:
        speed = usual_place(self.convoy, self.ship).speed
        usual = "Usual formation" + f", speed {speed}" * (speed != self.placement.speed)
        return [
            Command("Left", partial(self.turn, 1), "A"),
            Command("Right", partial(self.turn, -1), "D"),
            *self._speeds(("Faster", 1, "W"), ("Slower", -1, "S")),
            Command(usual, self.end, "Enter", True, hint=self.decision.options[0].hint),
        ]

    def side_commands(self) -> list[Command]:
        return self._speeds((f"Speed +{_LEAP}", _LEAP, "R"), (f"Speed −{_LEAP}", -_LEAP, "F"))

    def rows(self) -> Sequence[Row]:
        return [
            Row(
                ship.full_name,
                ship.profile.title,
                theme.MUTED,
                partial(self.select, [ship.id]),
                ship.id == self.placement.ship,
            )
            for ship in (self.battle.pieces[it] for it in self.ready())
        ]

    def select(self, pieces: Sequence[PieceId]) -> None:
        for ship in pieces[:1]:
            self.placement = self._start_placing(ship)

    def take_up(self, order: Action) -> None:
        if isinstance(order, Place):
            self.desk.selected[:], self.placement = [order.ship], order
            self._set_speed(order.speed)

    def cancel(self) -> bool:
        return False

    def turn(self, steps: int) -> bool:
        self.placement = replace(self.placement, facing=(self.placement.facing + steps) % 6)
        return True

    def aim(self, pointer: Aim | None) -> None:
        if pointer is not None and (at := self._snapped(pointer)) in self.berth.hexes:
            self.placement = replace(self.placement, at=at)

    def click(self, pointer: Aim, adding: bool = False) -> None:
        self.desk.act(replace(self.placement, at=self._snapped(pointer)))

    def draw_plan(self, pen: Pen) -> None:
        order = self.placement
        pen.glass(outline(self.berth.hexes), theme.WALK)
        pen.line([centre(order.at), centre(ahead(order.at, order.facing, order.speed))], PATH, 2, 6)

    def draw_marks(self, pen: Pen) -> None:
        order = self.placement
        draw_ghost(pen, self.camera, self.ship, order.at, order.facing, self.colour)
        words = f"{order.ship} · speed {order.speed} · facing {FACING_NAMES[order.facing]}"
        there = [it.id for it in self.battle.fleet(self.seat) if it.at == order.at]
        words += f" · joins {listed(there)}" if there else ""
        self.note(pen, centre(order.at), words, PATH)

    def _start_placing(self, ship: PieceId) -> Place:
        self.desk.selected[:] = [ship]
        piece = self.battle.pieces[ship]
        usual, allowed = usual_place(self.convoy, piece), berth(self.convoy, piece)
        speed = self.console.entry_speeds.get(self.seat, usual.speed)
        return replace(usual, speed=min(max(speed, allowed.slowest), allowed.fastest))

    def _snapped(self, pointer: Aim) -> Hex:
        at = hex_at(pointer.at)
        nearest = min(self.berth.hexes, key=lambda it: (abs(it[1] - at[1]), distance(it, at)))
        return nearest if distance(nearest, at) <= _SNAP else at

    def _speeds(self, *buttons: tuple[str, int, str]) -> list[Command]:
        allowed, now = self.berth, self.placement.speed
        commands = []
        for label, change, key in buttons if allowed.slowest < allowed.fastest else ():
            speed = min(max(now + change, allowed.slowest), allowed.fastest)
            commands.append(
                Command(label, partial(self._set_speed, speed), key, enabled=speed != now)
            )
        return commands

    def _set_speed(self, speed: int) -> None:
        if self.berth.slowest < self.berth.fastest:
            self.console.entry_speeds[self.seat] = speed
        self.placement = replace(self.placement, speed=speed)
