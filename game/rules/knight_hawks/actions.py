"""The orders that a player gives."""

from game.board.hexes import Facing, Hex
from game.engine.actions import Action, Choose, Done
from game.engine.records import PieceId, Record

AHEAD, LEFT, RIGHT = "F", "L", "R"

DONE = Done()
"""Holds the course of every ship yet to move, holds fire, or makes no repairs."""
SUGGESTED = Choose("suggested")
"""Fires the best-target volley, or follows the suggested repair plan."""
EVADE, STAND_ON = Choose("evade"), Choose("stand-on")


class Plot(Action, frozen=True, tag="hawks.plot"):
    """A ship's whole move. `legs` has a letter for each hex entered, so its length is the new
    speed: F flies on, L and R turn one hexside once in that hex."""

    ship: PieceId
    legs: str
    pivot: Facing | None = None
    """The facing that a stopped ship takes before it sets off."""


class RaiseScreen(Action, frozen=True, tag="hawks.raise-screen"):
    """Put up a masking screen, or switch to an energy screen, before the ship moves."""

    ship: PieceId
    screen: str = "MS"


class Shot(Record, frozen=True):
    ship: PieceId
    weapon: str
    target: PieceId
    at: Hex | None = None
    """For defensive fire, a hex of the target's path; by default the best."""


class Fire(Action, frozen=True, tag="hawks.fire"):
    """All of a side's shots for the phase, in the order they are to be rolled."""

    shots: tuple[Shot, ...]


class Intercept(Action, frozen=True, tag="hawks.intercept"):
    """Launch one interceptor from each ship listed; a ship may be listed several times."""

    launchers: tuple[PieceId, ...] = ()


class Job(Record, frozen=True):
    ship: PieceId
    system: str
    points: int


class Repair(Action, frozen=True, tag="hawks.repair"):
    """A side's whole repair plan."""

    jobs: tuple[Job, ...]
