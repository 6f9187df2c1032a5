"""Who is in the battle and where they stand, kept from one decision to the next."""

from collections.abc import Hashable, Mapping
from copy import copy
from itertools import compress
from operator import is_not

from game.board.bases import Based
from game.board.crowd import Crowd
from game.engine.records import PieceId, Seat
from game.rules.mordheim.warriors import Warrior


class Lineup:
    """It lists ids, and of a base it knows only the place, so it outlasts wounds and deeds."""

    def __init__(self, pieces: Mapping[PieceId, Based]) -> None:
        warriors = [it for it in pieces.values() if type(it) is Warrior]
        self.everyone = [it.id for it in warriors]
        self.things = [it.id for it in pieces.values() if type(it) is not Warrior]
        """The pieces that are not warriors."""
        self.present = [it.id for it in warriors if it.at]
        self.sides: dict[Seat | None, list[PieceId]] = {}
        for warrior in warriors:
            self.sides.setdefault(warrior.seat, []).append(warrior.id)
        self._keepers = {it.id: it.known_to for it in warriors if it.at and it.secret}
        self._crowds: dict[Seat | None, Crowd] = {}

    def crowd(self, pieces: Mapping[PieceId, Based], seat: Seat | None) -> Crowd:
        """The bases that one seat knows of, or that all do."""
        if seat not in self._keepers.values():
            seat = None
        if seat not in self._crowds:
            known = [key for key in self.present if self._keepers.get(key, seat) == seat]
            self._crowds[seat] = Crowd(pieces[key] for key in known + self.things)
        return self._crowds[seat]

    def after_move(self, piece: Based) -> "Lineup":
        moved = copy(self)
        moved._crowds = {
            seat: crowd.after_move(piece) if piece.id in crowd.bases else crowd
            for seat, crowd in self._crowds.items()
        }
        return moved


def role(piece: Based) -> Hashable:
    """All that a lineup knows of a piece, besides its exact place."""
    keeper = piece.known_to if type(piece) is Warrior else ()
    return piece.id, piece.seat, piece.at is None, piece.radius, keeper


class _Latest:
    """The next state that is asked about is nearly always the last one, or a move away from it."""

    def __init__(self) -> None:
        self.pieces: tuple[Based, ...] = ()
        self.lineup = Lineup({})

    def lineup_of(self, pieces: Mapping[PieceId, Based]) -> Lineup:
        now = tuple(pieces.values())
        if now != self.pieces:
            self.lineup, self.pieces = self._caught_up(now) or Lineup(pieces), now
        return self.lineup

    def _caught_up(self, now: tuple[Based, ...]) -> Lineup | None:
        before, lineup = self.pieces, self.lineup
        if len(before) != len(now):
            return None
        for n in compress(range(len(now)), map(is_not, before, now)):
            if role(before[n]) != role(now[n]):
                return None
            if before[n].at != now[n].at:
                lineup = lineup.after_move(now[n])
        return lineup


lineup_of = _Latest().lineup_of
