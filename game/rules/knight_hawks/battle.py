"""The Knight Hawks referee, and the points at which a scenario joins in."""

from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from game.board.hexes import Hex, hexes_outside
from game.engine.actions import Action, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId, Record, RuleId, Seat
from game.engine.referee import Referee
from game.engine.steps import Step
from game.rules.knight_hawks.ships import Ship

if TYPE_CHECKING:
    from game.rules.knight_hawks.courses import Course

MOVEMENT, DEFENSIVE_FIRE, OFFENSIVE_FIRE, REPAIR = "movement", "defensive", "offensive", "repair"


class Facts(Record, frozen=True, kw_only=True):
    tracks: dict[PieceId, tuple[Hex, ...]] = {}
    """The path of each ship that has moved in this half of the turn, its start included."""
    veers: dict[PieceId, str] = {}
    """The way, L or R, that damaged navigation turns a ship in this half of the turn."""
    aimed_at: Hex | None = None
    """The hex in which the latest shot met its target."""


F_co = TypeVar("F_co", bound=Facts, covariant=True)


class SpaceBattle(Referee[Ship, F_co]):
    """Seat 0 is side A. A scenario overrides the methods from `before_turn` on."""

    def fleet(self, seat: Seat | None) -> list[Ship]:
        """The ships in play that a seat controls."""
        return [it for it in self.state.pieces.values() if it.seat == seat and it.at is not None]

    def own_ship(self, ship: PieceId, seat: Seat, rule: RuleId) -> Ship:
        """The ship that an order names, if that seat may give it orders."""
        found = self.state.pieces.get(ship)
        if found is None or found.at is None:
            raise Refusal(rule, f"There is no ship {ship} in play.")
        if found.seat != seat:
            raise Refusal(rule, f"{ship} takes its orders from the other side.")
        return found

    def track(self, ship: Ship) -> tuple[Hex, ...]:
        return self.facts.tracks.get(ship.id) or (ship.hex,)

    def hexes_off_map(self, at: Hex) -> int:
        layout = self.state.setup.layout
        return hexes_outside(at, int(layout.width), int(layout.height))

    def remove(self, ship: PieceId, fate: str, rule: RuleId, text: str, cue: str = "") -> None:
        lost = self.change(ship, at=None, fate=fate, masked=False, evading=False)
        self.tell(rule, text, piece=ship, removed=True, cue=cue)
        self.after_loss(lost)

    def before_turn(self) -> None:
        """A game turn has just begun."""

    def before_movement(self) -> tuple[Step[Any], ...]:
        """The steps that open the moving side's movement phase."""
        return ()

    def after_combat(self) -> tuple[Step[Any], ...]:
        """The steps that close the moving side's half of the turn."""
        return ()

    def after_turn(self) -> None:
        """A game turn has ended, repairs included."""

    def tether(self, ship: Ship) -> Refusal | None:
        """Why a ship can neither move nor evade under its own power, if it cannot."""
        return None

    def cut_short(self, ship: Ship, path: tuple[Hex, ...]) -> tuple[Hex, ...]:
        """The part of a path that is really flown."""
        return path

    def after_move(self, course: "Course") -> None:
        """A ship has flown its course. Steps pushed here follow its hull stress roll."""

    def after_loss(self, ship: Ship) -> None:
        """A ship has been taken out of play."""

    def has_run_in(self, ship: Ship, target: Ship) -> bool:
        """Whether the moving ship came this turn into the hex that it shares with a target."""
        return len(self.track(ship)) > 1

    def bar_shot(self, ship: Ship, target: Ship, at: Hex) -> Refusal | None:
        """Why a ship may not fire on a target in that hex, if it may not."""
        return None

    def further_worth(self, ship: Ship) -> float:
        """What the scenario makes a ship worth, besides its guns and its hull."""
        return 0.0

    def cost_of_weaving(self, ship: Ship) -> str:
        """A sentence on what the scenario makes a ship lose by evading, if anything."""
        return ""

    def priority(self, target: Ship) -> float:
        """How much a suggested volley favours a target: 1 as a rule, 0 to spare it."""
        return 1.0

    def special_orders(self) -> tuple[Option, ...]:
        """What else the moving side may do while it moves or declares offensive fire."""
        return ()

    def is_special(self, action: Action) -> bool:
        """Whether the action is a special order. Raises a `Refusal` if it cannot be given now."""
        return False

    def obey(self, action: Action) -> None:
        """Carry out a special order."""


Battle: TypeAlias = SpaceBattle[Facts]
