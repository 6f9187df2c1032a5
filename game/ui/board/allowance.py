"""How much of a frame may go on sharpening the picture after a zoom."""

from time import perf_counter

from game.ui.board.camera import Camera

_SECONDS = 0.002
_PICTURES = 6


class Allowance:
    """One frame's time for it. What it refuses is drawn roughly, and asks again."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._deadline: float | None = None
        self._pictures = 0 if camera.has_just_zoomed else _PICTURES
        self._pictures_first = camera.has_just_zoomed or camera.wants_pictures
        camera.wants_pictures = False

    def has_time(self) -> bool:
        """Whether more of the ground or of an overlay may be sharpened. Small pictures go first."""
        if not self.camera.is_rough:
            return True
        now = perf_counter()
        self._deadline = self._deadline or now + _SECONDS
        if self._pictures_first or now > self._deadline:
            self.camera.stay_rough()
            return False
        return True

    def take_a_picture(self) -> bool:
        """Whether one more piece, mark or missing part of an outline may be drawn afresh."""
        self._pictures -= 1
        if self.camera.is_rough and self._pictures < 0:
            self.camera.wants_pictures = True
            self.camera.stay_rough()
            return False
        return True
