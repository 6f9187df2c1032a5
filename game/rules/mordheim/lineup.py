"""Who is in the battle, and on which side, so that no rule need look through every piece."""

from collections.abc import Mapping

from game.board.bases import Based
from game.engine.records import PieceId, Seat
from game.rules.mordheim.warriors import Warrior


class Lineup:
    """It lists ids, so it outlasts moves, wounds and deeds: see `alters_lineup`."""

    def __init__(self, pieces: Mapping[PieceId, Based]) -> None:
        self.everyone: list[PieceId] = []
        self.things: list[PieceId] = []
        """The pieces that are not warriors."""
        self.present: list[PieceId] = []
        self.sides: dict[Seat | None, list[PieceId]] = {}
        self.keepers: dict[PieceId, Seat] = {}
        """Who alone knows where each secret warrior is."""
        for key, piece in pieces.items():
            if type(piece) is not Warrior:
                self.things.append(key)
                continue
            self.everyone.append(key)
            self.sides.setdefault(piece.seat, []).append(key)
            if piece.at:
                self.present.append(key)
                if piece.known_to is not None:
                    self.keepers[key] = piece.known_to

    def known_to(self, seat: Seat | None) -> list[PieceId]:
        """The pieces whose places one seat knows, or that all do."""
        return [key for key in self.present if self.keepers.get(key, seat) == seat] + self.things


def alters_lineup(was: Based, now: Based) -> bool:
    if was.seat != now.seat or (was.at is None) != (now.at is None) or was.radius != now.radius:
        return True
    return type(was) is Warrior and type(now) is Warrior and was.known_to != now.known_to
