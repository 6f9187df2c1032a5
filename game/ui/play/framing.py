"""Where the camera goes when a decision is put to a person."""

from game.engine.records import Point, Seat
from game.ui.play.stage import Stage
from game.ui.scenes.tool import Tool


class Framing:
    """Once the battle has begun, a zoom that the player chose is left alone."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._go: tuple[int, Seat] | None = None
        self._region: tuple[Point, ...] = ()

    def follow(self, tool: Tool) -> bool:
        """Glide to those who can act: all of them as a go opens, and after that any one. True if
        the camera should be aimed afresh instead."""
        camera, view, region = self.stage.camera, self.stage.view, tuple(tool.region())
        opening, self._go = (view.turn, view.seat) != self._go, (view.turn, view.seat)
        elsewhere, self._region = bool(region) and region != self._region, region
        places = [at for it in tool.ready() if (at := tool.desk.where(it)) is not None]
        (camera.reveal if opening else camera.reveal_one_of)(places)
        if camera.zoomed_by_hand and view.turn > 0:
            return False
        return elsewhere or (opening and self.stage.scene.closes_in)
