"""What all of the scenario's rules refer to: the sides, the freighter, the edges and the facts."""

from game.board.hexes import EAST, WEST, Facing, Hex
from game.engine.actions import Action, Choose
from game.engine.records import PieceId, Seat
from game.engine.terrain import Layout
from game.rules.knight_hawks.battle import Facts, SpaceBattle
from game.rules.knight_hawks.ships import Ship

PIRATES, UPF = 0, 1
SIDE_KEYS = ("pirates", "upf")
"""Each seat's name in a map's `side` property."""
FREIGHTER, VANGUARD, REINFORCEMENT = "freighter", "vanguard", "reinforcement"

CALL_SPY, WAIT = Choose("call-spy"), Choose("wait")
GRAPPLE, FLY_ON = Choose("grapple"), Choose("fly-on")


class Place(Action, frozen=True, tag="freighter.place"):
    """Put a ship on the map, with the speed that it had the turn before."""

    ship: PieceId
    at: Hex
    facing: Facing
    speed: int


class LetGo(Action, frozen=True, tag="freighter.let-go"):
    ship: PieceId


class FreighterFacts(Facts, frozen=True, kw_only=True):
    freighter: PieceId
    docked: tuple[PieceId, ...] = ()
    """The ships of either side that are grappled to the freighter."""
    shaken_off: tuple[PieceId, ...] = ()
    """The ships that may not grapple at the end of their next move."""
    spy_called: bool = False
    spy_succeeded: bool | None = None
    """A save may know that he was called and not how he fared."""


class Convoy(SpaceBattle[FreighterFacts]):
    """The referee as the scenario's own steps see it."""

    @property
    def freighter(self) -> Ship:
        return self.state.pieces[self.facts.freighter]

    @property
    def holder(self) -> Seat:
        """The seat that controls the freighter."""
        return PIRATES if self.freighter.seat == PIRATES else UPF

    @property
    def boarders(self) -> list[Ship]:
        """The docked ships that are trying to take the freighter."""
        ships = (self.state.pieces[it] for it in self.facts.docked)
        return [it for it in ships if it.seat != self.holder]

    @property
    def centre(self) -> Hex:
        return centre_hex(self.state.setup.layout)

    def entry_column(self, seat: Seat) -> int:
        return edge_columns(self.state.setup.layout, seat)[0]

    def goal_column(self, seat: Seat) -> int:
        """The last column of the map on that seat's way out with the freighter."""
        return self.entry_column(1 - seat)

    def heading(self, seat: Seat) -> Facing:
        """The way from a seat's own edge to its goal."""
        return WEST if self.entry_column(seat) else EAST

    def hexes_to_go(self, seat: Seat, at: Hex) -> int:
        """The columns left before a seat takes the freighter off; 0 or less is past the edge."""
        goal = self.goal_column(seat)
        return goal - at[0] + 1 if goal else at[0] + 1


def centre_hex(layout: Layout) -> Hex:
    col, row = next(it.at for it in layout.zones if it.kind == "centre")
    return int(col), int(row)


def edge_columns(layout: Layout, seat: Seat) -> list[int]:
    return [
        int(it.at[0])
        for it in layout.zones
        if it.kind == "edge" and it.properties.get("side") == SIDE_KEYS[seat]
    ]
