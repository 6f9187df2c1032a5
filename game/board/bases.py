"""Round bases: the pieces that stand on a table, and bare discs for asking "what if"."""

from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from game.engine.records import Point
from game.engine.state import Piece


class Based(Piece, frozen=True, kw_only=True):
    """A piece on a round base."""

    at: Point | None = None
    """The centre of its base; none while it is off the table."""
    radius: float

    if TYPE_CHECKING:

        @property
        def centre(self) -> Point:
            """`at`, for a piece known to be on the table."""

    @property
    def height(self) -> float:
        """What sight lines report as its height. A game that has sizes overrides this."""
        return 1.0

    def placed(self, at: Point) -> "Disc":
        """Its base as it would stand somewhere else."""
        return Disc(at, self.radius, self.id)


# It is read more than anything else in a game, and a property would cost a call each time.
# So off the table it is None, whatever its type says. The tests put a check in its place.
Based.centre = Based.at  # type: ignore[method-assign, assignment]


class Disc(Struct, frozen=True, gc=False):
    """A base that need not be on the table; with no radius, a point."""

    centre: Point
    radius: float = 0.0
    id: str = ""
    """The piece it stands for, whose real base is then never in its way."""


Base: TypeAlias = Based | Disc
ROUND = (Based, Disc)
"""`Base`, for `isinstance`."""
