"""Where the camera goes as the play passes from side to side."""

from math import dist

from game.engine.records import Point, Seat
from game.ui.board.camera import Shot
from game.ui.play.stage import Stage
from game.ui.scenes.tool import Tool

Go = tuple[int, Seat]
"""A turn, and the side that is playing."""


class Framing:
    """Once the battle has begun, a zoom that the player chose is left alone."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._go: Go | None = None
        self._region: tuple[Point, ...] = ()
        self.first_view: tuple[Point, ...] = ()
        """What to keep in view until the first question has been answered."""
        self._asked = False
        self._put_away: dict[Seat, tuple[Go, Shot]] = {}
        """Each seat's own view as he last left the screen, and the go in which he did."""

    def follow(self, tool: Tool) -> bool:
        """Glide to those who can act: all of them as a go opens, and after that any one. True if
        the camera should be aimed afresh instead."""
        camera, view, region = self.stage.camera, self.stage.view, tuple(tool.region())
        elsewhere, self._region = bool(region) and region != self._region, region
        # A question put in the middle of another side's go opens nothing.
        opening = view.seat == tool.decision.seat and self._opens()
        places = [at for it in tool.ready() if (at := tool.desk.where(it)) is not None]
        first, self._asked = not self._asked, True
        if first and (shown := self.first_view):
            nearest = sorted(places, key=lambda it: min(dist(it, other) for other in shown))
            self.first_view = (*shown, *nearest[:1], *region, *tool.must_see())
            return True
        self.first_view = ()
        if opening and not region:
            self._close_in()
        (camera.reveal if opening else camera.reveal_one_of)(places)
        camera.keep_in_view(tool.must_see())
        return elsewhere and not (camera.zoomed_by_hand and view.turn > 0)

    def watch(self, *, exhibition: bool) -> None:
        """Note whose go the computer is playing, and where nobody else plays, follow it."""
        if self._opens() and exhibition:
            self._close_in()

    def put_away(self, viewer: Seat) -> None:
        view = self.stage.view
        self._put_away[viewer] = (view.turn, view.seat), self.stage.camera.shot

    def bring_back(self, viewer: Seat) -> bool:
        """Go back to a seat's view, if his go was only interrupted or the zoom was his choice.
        True if so."""
        if viewer not in self._put_away:
            return False
        (turn, seat), shot = self._put_away.pop(viewer)
        wanted = (turn, seat) == (self.stage.view.turn, viewer) or (shot.by_hand and turn > 0)
        if wanted:
            self.stage.camera.cut_to(shot)
        return wanted

    def _opens(self) -> bool:
        before, self._go = self._go, (self.stage.view.turn, self.stage.view.seat)
        return before != self._go

    def _close_in(self) -> None:
        camera, view = self.stage.camera, self.stage.view
        free = not (camera.zoomed_by_hand or self.stage.is_held())
        if free and (points := self.stage.scene.close_up(view, view.seat)):
            camera.close_in(points)
