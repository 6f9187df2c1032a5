"""The board as the stage has it now, layer by layer."""

from collections.abc import Callable, Sequence

from game.engine.records import PieceId
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.theme import Colour
from game.ui.play.stage import Stage
from game.ui.scenes.tool import Tool


def draw_stage(
    pen: Pen,
    stage: Stage,
    tool: Tool | None,
    selected: Sequence[PieceId],
    draw_advice: Callable[[Pen], None],
) -> None:
    scene, view = stage.scene, stage.view
    if tool is not None:
        tool.glaze_ground(pen)
    scene.draw_ground(pen, view)
    if tool is not None:
        tool.draw_under(pen)
    _draw_effects(pen, stage, low=True)
    placed = {key: at for key in view.pieces if (at := stage.position(key)) is not None}
    for key, (colour, dash) in _halos(stage, tool, selected).items():
        if key in placed:
            scene.draw_halo(pen, view, view.pieces[key], placed[key], colour, dash)
    scene.draw_pieces(pen, view, placed)
    draw_advice(pen)
    scene.draw_labels(pen, view, stage.clock)
    if tool is not None:
        tool.draw_over(pen)
    _draw_effects(pen, stage, low=False)


def _draw_effects(pen: Pen, stage: Stage, *, low: bool) -> None:
    for playing in stage.playing:
        if playing.effect.low == low:
            playing.effect.draw(pen, playing.t)


def _halos(
    stage: Stage, tool: Tool | None, selected: Sequence[PieceId]
) -> dict[PieceId, tuple[Colour, float]]:
    """Dashed gold for who can still act, white for the selection, coral for a target."""
    halos = dict.fromkeys(tool.ready() if tool else (), ("#FFE9A8", 3.5))
    halos |= dict.fromkeys(() if stage.busy else selected, (theme.WHITE, 0))
    if (event := stage.current) is not None:
        halos |= {event.target: (theme.BAD, 0), event.piece: (theme.WHITE, 0)}
    return halos
