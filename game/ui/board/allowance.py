"""How much of a frame may go on sharpening the picture after a zoom."""

from time import perf_counter

from game.ui.board.camera import Camera

_SECONDS = 0.002
"""For the ground and the overlays."""
_PICTURES = 6
"""How many ships and marks are drawn afresh in a frame."""
_CELLS = 6
"""Likewise for the cells that a stretched outline lacks."""


class Allowance:
    """One frame's time for it. What it refuses is drawn roughly, and asks again."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._deadline: float | None = None
        self._pictures, self._cells = (0, 0) if camera.has_just_zoomed else (_PICTURES, _CELLS)
        self._pictures_first = camera.has_just_zoomed or camera.wants_pictures
        camera.wants_pictures = False  # Until this frame refuses one in its turn.

    def has_time(self) -> bool:
        """Whether more of the ground or of an overlay may be sharpened. They wait for the ships
        and marks, which are few."""
        if not self.camera.is_rough:
            return True
        now = perf_counter()
        self._deadline = self._deadline or now + _SECONDS
        if self._pictures_first or now > self._deadline:
            self.camera.stay_rough()
            return False
        return True

    def take_a_picture(self) -> bool:
        """Whether one more ship or mark may be drawn afresh."""
        self._pictures -= 1
        if self.camera.is_rough and self._pictures < 0:
            self.camera.wants_pictures = True
            self.camera.stay_rough()
            return False
        return True

    def take_a_cell(self) -> bool:
        """Whether a stretched outline may gain one more cell. Nothing waits for these: there can
        be hundreds, and the sharp outline makes them needless."""
        self._cells -= 1
        return self._cells >= 0 or not self.camera.is_rough
