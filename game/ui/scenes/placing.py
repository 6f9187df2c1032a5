"""Tools for set-up that every game on a table shares."""

from collections.abc import Mapping, Sequence
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.shapes import outline
from game.engine.actions import Action
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.terrain import Terrain
from game.ui.board.pen import Lines, Pen, rings_of
from game.ui.board.scenery import Scenery
from game.ui.kit import theme
from game.ui.kit.art import ghostly
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip
from game.ui.scenes.base import Scene
from game.ui.scenes.marks import corners
from game.ui.scenes.tool import Aim, Desk, Tool

TURN = 15
"""Degrees for one step of turning."""
_MOST_BUTTONS = 5
"""With more regions than this, their buttons would spill over the board and hide them."""
_ROOMY = 30
"""A region of fewer square inches has its label above it, clear of what it holds."""


def refusal_tip(refusal: Refusal | None, title: str = "Not here") -> Tip | None:
    return None if refusal is None else Tip(title, note=refusal.reason, rule=refusal.rule)


class PlacingTool(Tool):
    """Shows a ghost of what a click would put down."""

    _first_look: tuple[Point, bool] | None = None
    """Where the pointer was found, and whether a click there was refused."""

    def judge(self, pointer: Aim, action: Action) -> bool:
        """Set the tip; false if the pointer still rests on what the last click put down, which a
        refused ghost would only hide."""
        refusal = self.desk.engine.check(self.desk.state, action)
        self._first_look = self._first_look or (pointer.at, refusal is not None)
        resting = refusal is not None and self._first_look == (pointer.at, True)
        self.tip = None if resting else refusal_tip(refusal)
        return not resting


class TerrainTool(PlacingTool):
    """Puts down one piece from a stock, under a ghost that shows whether it may stand there."""

    def __init__(self, desk: Desk, scenery: Scenery, stock: Sequence[Terrain], area: Lines) -> None:
        super().__init__(desk)
        self.scenery, self.stock, self.area = scenery, stock, area
        self.index = len(desk.view.terrain)
        self.angle = 0.0
        self._ghost: Terrain | None = None

    def placement(self, model: Terrain, at: Point, angle: float) -> tuple[Action, Terrain]:
        """The action that places a piece, and the piece as it would stand."""
        raise NotImplementedError

    @property
    def model(self) -> Terrain:
        return self.stock[self.index % len(self.stock)]

    def region(self) -> Sequence[Point]:
        return [point for ring in self.area for point in ring]

    def prompt(self) -> str:
        return f"{self.decision.prompt} Click to put down the {self.model.name}."

    def commands(self) -> list[Command]:
        return [
            Command("Previous", partial(self._swap, -1), ",", hint="The piece before"),
            Command("Next piece", partial(self._swap, 1), "."),
            Command(f"Turn {3 * TURN}°", partial(self.turn, 3), "R", hint="Or Shift and the wheel"),
            Command(f"Back {TURN}°", partial(self.turn, -1), "T", hint="Turn it back a little"),
            *super().commands(),
        ]

    def take_up(self, order: Action) -> None:
        at, angle = getattr(order, "at", None), getattr(order, "angle", 0.0)
        for index, model in enumerate(self.stock):
            if at and self.placement(model, at, angle)[0] == order:
                self.index, self.angle = index, angle
                self.aim(self.pointer)

    def turn(self, steps: int) -> bool:
        self.angle = (self.angle + TURN * steps) % 360
        self.aim(self.pointer)
        return True

    def aim(self, pointer: Aim | None) -> None:
        self.pointer, self._ghost, self.tip = pointer, None, None
        if pointer is not None:
            action, ghost = self.placement(self.model, pointer.at, self.angle)
            self._ghost = ghost if self.judge(pointer, action) else None
            self.avoid = corners(outline(ghost).bounds)

    def click(self, pointer: Aim, adding: bool = False) -> None:
        self.desk.act(self.placement(self.model, pointer.at, self.angle)[0])

    def draw_under(self, pen: Pen) -> None:
        pen.glass(self.area, theme.WALK, 0.06)

    def draw_over(self, pen: Pen) -> None:
        if self._ghost is not None:
            if picture := self.scenery.sprite(self._ghost, pen.camera.zoom):
                pen.sprite(ghostly(picture, 0.5 if self.tip else 0.9), self._ghost.at)
            colour = theme.BAD if self.tip else theme.GOOD
            pen.shape(rings_of(outline(self._ghost)), "", colour, 2, dash=6 if self.tip else 0)

    def _swap(self, step: int) -> None:
        self.index += step
        self.aim(self.pointer)


class StationTool(PlacingTool):
    """Each click puts down the next piece. One that is `selectable` can be picked up again."""

    inches_along = True

    def __init__(self, desk: Desk, scene: Scene, area: Lines) -> None:
        super().__init__(desk)
        self.scene, self.area = scene, area
        self.select(self.ready()[:1])

    def station(self, piece: PieceId, at: Point) -> Action:
        """The action that puts a piece down."""
        raise NotImplementedError

    def spot(self, at: Point) -> Point:
        """Where a click there would put it."""
        return at

    def region(self) -> Sequence[Point]:
        return [point for ring in self.area for point in ring]

    def end_is_gold(self) -> bool:
        return True

    def prompt(self) -> str:
        if not self.desk.selected:
            return self.decision.prompt
        piece = self.desk.view.pieces[self.desk.selected[0]]
        if piece.at:
            return f"Click where {piece.name} should stand instead."
        return f"{self.decision.prompt} Next: {piece.name} ({self.left()} left)."

    def left(self) -> int:
        """How many the side has still to put down, now or later."""
        return len(self.ready())

    def take_up(self, order: Action) -> None:
        """An order that names nobody is for the next in line."""
        piece = getattr(order, "piece", "")
        self.select([piece] if piece else self.ready()[:1])

    def cancel(self) -> bool:
        holding = list(self.desk.selected)
        self.select(self.ready()[:1])
        return holding != self.desk.selected

    def aim(self, pointer: Aim | None) -> None:
        self.pointer, self.tip = pointer, None
        if pointer and self.desk.selected and pointer.piece not in self.selectable():
            station = self.station(self.desk.selected[0], self.spot(pointer.at))
            self.pointer = pointer if self.judge(pointer, station) else None

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if pointer.piece and pointer.piece in self.selectable():
            self.select([pointer.piece])
        elif self.desk.selected:
            self.desk.act(self.station(self.desk.selected[0], self.spot(pointer.at)))

    def draw_under(self, pen: Pen) -> None:
        pen.glass(self.area, theme.WALK, 0.1)

    def draw_over(self, pen: Pen) -> None:
        if self.pointer and self.desk.selected and self.pointer.piece not in self.selectable():
            piece = self.desk.view.pieces[self.desk.selected[0]]
            token = self.scene.portrait(piece, pen.px(piece.radius))
            pen.sprite(ghostly(token, 0.4 if self.tip else 0.85), self.spot(self.pointer.at))


class RegionTool(Tool):
    """A choice whose options can also be clicked as regions of the board."""

    def __init__(self, desk: Desk, regions: Mapping[Action, BaseGeometry]) -> None:
        super().__init__(desk)
        self.regions = regions
        self.buttoned = len(self.decision.options) <= _MOST_BUTTONS

    def prompt(self) -> str:
        return self.decision.prompt + ("" if self.buttoned else " Click a marked place.")

    def commands(self) -> list[Command]:
        unmarked = [it for it in self.decision.options if it.action not in self.regions]
        return super().commands() if self.buttoned else self.option_commands(unmarked)

    def region(self) -> Sequence[Point]:
        return corners(shapely.union_all(list(self.regions.values())).bounds)

    def sites(self) -> dict[Action, Point]:
        return {action: (it.centroid.x, it.centroid.y) for action, it in self.regions.items()}

    def click(self, pointer: Aim, adding: bool = False) -> None:
        action = self._under(pointer)
        if action is None:
            self.desk.refuse(Refusal(self.decision.rule, "Click one of the marked places."))
        else:
            self.desk.act(action)

    def draw_over(self, pen: Pen) -> None:
        pointed = self.pointer and self._under(self.pointer)
        for number, option in enumerate(self.decision.options, 1):
            if (region := self.regions.get(option.action)) is not None:
                lit = option.action == pointed
                pen.glass(rings_of(region), theme.GOLD if lit else theme.WALK, 0.3 if lit else 0.1)
                top = region.bounds[1] if region.area < _ROOMY else region.centroid.y
                pen.pill(
                    (region.centroid.x, top),
                    f"{number}  {option.label}" if self.buttoned else option.label,
                    below=-12,
                )

    def _under(self, pointer: Aim) -> Action | None:
        point = shapely.Point(pointer.at)
        near = [action for action, it in self.regions.items() if it.distance(point) < 0.4]
        return min(near, key=lambda it: self.regions[it].centroid.distance(point), default=None)
