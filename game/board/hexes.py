"""Pointy-top hexes as (column, row), with odd rows half a hex to the right. The grid is endless."""

from collections.abc import Iterable
from typing import Annotated, TypeAlias

from msgspec import Meta

Hex: TypeAlias = tuple[int, int]
Facing: TypeAlias = Annotated[int, Meta(ge=0, le=5)]
"""A hexside, counted in left turns from east."""

EAST, NORTH_EAST, NORTH_WEST, WEST, SOUTH_WEST, SOUTH_EAST = FACINGS = range(6)
FACING_NAMES = ("east", "north-east", "north-west", "west", "south-west", "south-east")
_AXIAL_STEPS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
_OFFSET_STEPS = tuple(
    tuple((dq + ((odd + dr) >> 1), dr) for dq, dr in _AXIAL_STEPS) for odd in (0, 1)
)


def ahead(at: Hex, facing: Facing, hexes: int = 1) -> Hex:
    dq, dr = _AXIAL_STEPS[facing]
    row = at[1] + dr * hexes
    return at[0] - (at[1] >> 1) + dq * hexes + (row >> 1), row


def trace(at: Hex, facings: Iterable[Facing]) -> tuple[Hex, ...]:
    """The path that takes one step each way in turn, its start included."""
    col, row = at
    path = [at]
    for facing in facings:
        across, down = _OFFSET_STEPS[row & 1][facing]
        col, row = col + across, row + down
        path.append((col, row))
    return tuple(path)


def distance(a: Hex, b: Hex) -> int:
    dr = b[1] - a[1]
    dq = b[0] - (b[1] >> 1) - a[0] + (a[1] >> 1)
    return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1


def hexsides_between(a: Facing, b: Facing) -> int:
    """The turns from one facing to another, the short way round."""
    return min((a - b) % 6, (b - a) % 6)


def displaced(at: Hex, facing: Facing, forward: int, right: int) -> Hex:
    """The hex so many ahead, and then so many along the next facing to the right."""
    return ahead(ahead(at, facing, forward), (facing - 1) % 6, right)


def displacement(at: Hex, facing: Facing, other: Hex) -> tuple[int, int]:
    """The `forward` and `right` that `displaced` needs to reach the other hex."""
    dr = other[1] - at[1]
    dq = other[0] - (other[1] >> 1) - at[0] + (at[1] >> 1)
    (fq, fr), (rq, rr) = _AXIAL_STEPS[facing], _AXIAL_STEPS[facing - 1]
    return dq * rr - dr * rq, dr * fq - dq * fr


def within(at: Hex, reach: int) -> list[Hex]:
    """Every hex at that range or less."""
    span = range(-reach, reach + 1)
    return [displaced(at, EAST, q, r) for r in span for q in span if abs(q + r) <= reach]


def hexes_outside(at: Hex, columns: int, rows: int) -> int:
    """The range to the nearest hex of a map of that size: 0 on it."""
    col, row = at
    if 0 <= col < columns and 0 <= row < rows:
        return 0
    return distance(at, (min(max(col, 0), columns - 1), min(max(row, 0), rows - 1)))
