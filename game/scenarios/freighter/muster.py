"""Reads the map and the two fleets, and checks that they suit the scenario."""

from pathlib import Path

from msgspec.structs import replace

from game.board.layout import read_table
from game.documents import look_up
from game.engine.errors import BadInput, blaming
from game.engine.records import PieceId, Seat
from game.engine.terrain import Layout
from game.rules.knight_hawks.fleets import Fleet, read_fleet
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import (
    FREIGHTER,
    PIRATES,
    REINFORCEMENT,
    SIDE_KEYS,
    UPF,
    VANGUARD,
    edge_columns,
)
from game.tiled.loader import read_map


def read_space(path: Path) -> Layout:
    layout, _ = read_table(path)
    grid = read_map(path).grid
    if (grid.stagger_axis, grid.stagger_parity) != ("y", 1):
        raise BadInput(f"{path}: the map must be hexagonal, with stagger axis Y and index odd")
    last = int(layout.width) - 1
    for seat, side in enumerate(SIDE_KEYS):
        if len(edge_columns(layout, seat)) != 1:
            raise BadInput(f"{path}: the map needs one object of class 'edge' with side '{side}'")
    if sorted(edge_columns(layout, PIRATES) + edge_columns(layout, UPF)) != [0, last] or not last:
        raise BadInput(f"{path}: the two 'edge' objects must lie over columns 0 and {last}")
    centres = [it.at for it in layout.zones if it.kind == "centre"]
    if len(centres) != 1 or not (0 <= centres[0][0] <= last and 0 <= centres[0][1] < layout.height):
        raise BadInput(f"{path}: the map needs one object of class 'centre', on one of its hexes")
    return layout


def read_side(roster: str, seat: Seat) -> Fleet:
    fleet = read_fleet(roster, seat)
    ships = []
    for ship in fleet.ships:
        with blaming(f"{roster}: ship {ship.id}"):
            role = ship.role and look_up("role", ship.role, (FREIGHTER, VANGUARD, REINFORCEMENT))
            if role and seat == PIRATES:
                raise BadInput(f"only the UPF, whose roster is the second, has a {role}")
        ships.append(replace(ship, role=role))
    fleet = replace(fleet, ships=tuple(ships))
    if seat == UPF and sum(it.role == FREIGHTER for it in fleet.ships) != 1:
        raise BadInput(f"{roster}: the UPF needs exactly one ship with the role '{FREIGHTER}'")
    return fleet


def all_ships(rosters: tuple[str, ...], fleets: list[Fleet]) -> dict[PieceId, Ship]:
    pirates, upf = ({it.id: it for it in fleet.ships} for fleet in fleets)
    if shared := [it for it in upf if it in pirates]:
        raise BadInput(f"{rosters[UPF]}: the code {shared[0]} is also used in {rosters[PIRATES]}")
    return pirates | upf
