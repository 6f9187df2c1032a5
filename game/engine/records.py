"""The base of everything that is saved."""

from typing import TypeAlias

import msgspec

Seat: TypeAlias = int
PieceId: TypeAlias = str
TerrainId: TypeAlias = str
RuleId: TypeAlias = str
Point: TypeAlias = tuple[float, float]
"""Inches from the table's top left, or (column, row) on a hex map."""
Value: TypeAlias = bool | int | float | str


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Immutable, typed data. Field names and defaults are part of the save format.

    A subclass repeats `frozen=True`, which type checkers do not inherit.
    """
