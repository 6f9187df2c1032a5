"""Cutting up an area of pixels."""

from math import ceil

from pygame import Rect

Cell = tuple[int, int]


def cells(area: Rect, width: int, height: int | None = None) -> list[Cell]:
    """The cells of a grid that an area touches, row by row, which is how pixels lie in memory.
    They are square unless a height is given."""
    if not area:
        return []
    height = height or width
    columns = range(area.left // width, ceil(area.right / width))
    rows = range(area.top // height, ceil(area.bottom / height))
    return [(x, y) for y in rows for x in columns]


def bands_around(inner: Rect, outer: Rect) -> list[Rect]:
    """What is left of one area round another."""
    if not inner:
        return [outer]
    return [
        Rect(outer.left, outer.top, outer.w, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.h),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.h),
    ]
