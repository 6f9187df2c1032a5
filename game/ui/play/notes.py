"""What a message and a tip keep clear of, as they float over the board."""

from collections.abc import Sequence

from pygame import FRect

from game.engine.records import PieceId, Point
from game.ui.kit.canvas import Canvas
from game.ui.panels.tips import draw_tip
from game.ui.play.pointer import BoardPointer
from game.ui.play.stage import Stage

_A_NOTICE = 10
"""How many labels a tip would rather hide than a notice."""
_NAMED = 5
"""How many pieces a note would rather hide than the place that is spoken of."""


def to_keep_in_sight(pointer: BoardPointer, selected: Sequence[PieceId]) -> list[Point]:
    """For a message: the pieces, and above all what the prompt speaks of or a lone selection."""
    lone = selected if len(selected) == 1 else ()
    named = [*filter(None, map(pointer.stage.position, lone))]
    named += pointer.tool.must_see() if pointer.tool else ()
    return _weighted(pointer.stage, named)


def draw_pointers_tip(
    canvas: Canvas,
    pointer: BoardPointer,
    within: FRect,
    labels: Sequence[FRect],
    notices: list[FRect],
) -> None:
    tool, aim, stage = pointer.tool, pointer.aim, pointer.stage
    if tool is not None and tool.tip is not None and aim is not None:
        avoid, taken = _weighted(stage, tool.avoid), [*labels, *notices * _A_NOTICE]
        draw_tip(canvas, tool.tip, stage.camera.to_layout(aim.at), within, avoid, taken)


def _weighted(stage: Stage, named: Sequence[Point]) -> list[Point]:
    """Every piece once and each named place several times, in the layout."""
    pieces = filter(None, map(stage.position, stage.view.pieces))
    to_layout = stage.camera.to_layout
    return [*map(to_layout, pieces), *[to_layout(it) for it in dict.fromkeys(named)] * _NAMED]
