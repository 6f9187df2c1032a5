"""Who is in the battle, and on which side, so that no rule need look through every piece."""

from collections.abc import Mapping
from functools import cached_property
from operator import attrgetter

from msgspec import Struct

from game.board.bases import Based
from game.engine.records import PieceId, Seat
from game.rules.mordheim.warriors import Warrior

_ROLE_FIELDS = "seat", "radius", "known_to", "traits", "fate"
_ROLE = attrgetter(*_ROLE_FIELDS)
BEARS_ON_LINEUP = frozenset(("id", "at", *_ROLE_FIELDS))


class Side(Struct, frozen=True):
    warband: list[PieceId]
    present: list[PieceId]
    enemies: list[PieceId]
    """Those on the table whose places are no secret."""
    lost: int
    """How many of the warband have left the battle for good."""


class Lineup:
    """It lists ids, so it outlasts moves, wounds and deeds: see `alters_lineup`."""

    def __init__(self, pieces: Mapping[PieceId, Based]) -> None:
        self._warriors = [it for it in pieces.values() if type(it) is Warrior]
        self.everyone = [it.id for it in self._warriors]
        self.things = [key for key, it in pieces.items() if type(it) is not Warrior]
        """The pieces that are not warriors."""
        self.present = [it.id for it in self._warriors if it.at]
        self.keepers = {
            it.id: it.known_to for it in self._warriors if it.known_to is not None and it.at
        }
        """Who alone knows where each secret warrior is."""
        self._sides: dict[Seat, Side] = {}

    def side(self, seat: Seat) -> Side:
        if seat not in self._sides:
            own = [it for it in self._warriors if it.seat == seat]
            warband = [it for it in own if "bystander" not in it.traits]
            others = [it for it in self._warriors if it.seat != seat and it.seat is not None]
            self._sides[seat] = Side(
                [it.id for it in warband],
                [it.id for it in own if it.at],
                [it.id for it in others if it.at and it.known_to is None],
                len([it for it in warband if it.fate]),
            )
        return self._sides[seat]

    @cached_property
    def wiped_out(self) -> list[Seat]:
        """The seats whose whole warbands are lost."""
        members = [it for it in self._warriors if "bystander" not in it.traits]
        beaten = {it.seat for it in members} - {it.seat for it in members if not it.fate}
        return sorted(seat for seat in beaten if seat is not None)

    def known_to(self, seat: Seat | None) -> list[PieceId]:
        """The pieces whose places one seat knows, or that all do."""
        return [key for key in self.present if self.keepers.get(key, seat) == seat] + self.things


def alters_lineup(was: Based, now: Based) -> bool:
    if (was.at is None) != (now.at is None) or type(was) is not type(now):
        return True
    return _ROLE(was) != _ROLE(now) if type(now) is Warrior else was.radius != now.radius
