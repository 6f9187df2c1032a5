"""Pictures for terrain that has none, so that nothing blocks unseen and each class can be told."""

from math import ceil

from pygame import Rect, Surface

from game.board.shapes import footprints, outline
from game.engine.terrain import Terrain
from game.ui.board.pen import rings_of
from game.ui.kit import svg

_STONE, _WATER = ("#CFC6B8", "#2A241E"), ("#2E9DC4D8", "#14566E")
_RISE, _ROUGH = ("#FFE9B870", "#8A6A30B0"), ("#7E9A4A88", "#3C4C1E")
_COLOURS = {
    "wall": _STONE,
    "obstructing": _STONE,
    "low-wall": ("#B08A58", "#6B4E28"),
    "furniture": ("#8A5630", "#2E1A0C"),
    "palm": ("#3F7A3A", "#1B3818"),
    "water": _WATER,
    "lake": _WATER,
    "ravine": ("#0C0A0E", "#8A8078"),
    "dune": _RISE,
    "hill": _RISE,
    "hindering": _ROUGH,
    "cluttered": ("#B07A4A88", "#5A3A1C"),
}
"""The fill and the edge of each class."""
_OTHER = "#6E665CB0", "#2A241E"
_EDGE = 0.1
"""In inches."""


def plain_picture(terrain: Terrain, inch: float, within: Rect) -> tuple[Surface, Rect]:
    """At so many pixels per inch, as much of it as lies in an area, and where that goes."""
    left, top, right, bottom = (it * inch for it in outline(terrain).buffer(_EDGE).bounds)
    area = Rect(left, top, ceil(right - left) + 1, ceil(bottom - top) + 1).clip(within)
    paths = []
    for kind in dict.fromkeys(it.kind for it in footprints(terrain)):
        rings = [
            [(x * inch - area.x, y * inch - area.y) for x, y in ring]
            for ring in rings_of(outline(terrain, kind))
        ]
        paths.append(svg.path(rings, svg.paint(*_COLOURS.get(kind, _OTHER), _EDGE * inch)))
    return svg.draw("".join(paths), area.size), area
