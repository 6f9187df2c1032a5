"""How much of a frame may go on sharpening the picture after a zoom."""

from time import perf_counter

from game.ui.board.camera import Camera

_SECONDS = 0.002


class Allowance:
    """One frame's time for it. What it refuses is drawn roughly, and asks again."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._deadline: float | None = None

    def has_time(self) -> bool:
        if not self.camera.is_rough:
            return True
        now = perf_counter()
        self._deadline = self._deadline or now + _SECONDS
        if self.camera.has_just_zoomed or now > self._deadline:
            self.camera.stay_rough()
            return False
        return True
