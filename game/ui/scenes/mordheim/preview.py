"""What a click in the movement phase would do, and its picture."""

from collections.abc import Sequence

from msgspec import Struct

from game.engine.actions import Action, Move
from game.engine.records import Point
from game.rules.mordheim.battle import Battle
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.theme import Colour
from game.ui.scenes import marks
from game.ui.scenes.base import Scene


class Preview(Struct, frozen=True):
    action: Action | None
    moves: Sequence[Move] = ()
    label: str = ""
    colour: Colour = marks.WALKING
    halt: Point | None = None

    def draw_paths(self, pen: Pen, battle: Battle, scene: Scene) -> None:
        for move in self.moves:
            piece = battle[move.piece]
            token = scene.portrait(piece, pen.px(piece.radius))
            marks.draw_move(pen, move.path, token, self.colour, many=len(self.moves) > 2)

    def draw_labels(self, pen: Pen, taken: Sequence[Point]) -> None:
        if self.halt is not None:
            pen.ring(self.halt, 0.2, theme.INK, 2, theme.GOLD)
            pen.pill(self.halt, "May stop here", theme.GOLD, below=26)
        if self.label:
            look = (theme.BAD, theme.PLATE) if self.colour == theme.BAD else marks.ON_GOLD
            ends = [it.path[-1] for it in self.moves]
            in_view = (it for it in ends if pen.clear.collidepoint(pen.camera.to_layout(it)))
            marks.draw_move_label(pen, next(in_view, ends[0]), self.label, look, taken)
