"""The named points at which a scenario bars or alters the rules, by overriding these methods."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from game.board.lines import Polyline
from game.board.obstacles import Effect, Effects
from game.engine.actions import Option
from game.engine.errors import Refusal
from game.engine.records import Point, RuleId, Seat
from game.engine.referee import Referee
from game.engine.state import Outcome
from game.engine.terrain import Terrain
from game.rules.mordheim.attacks import Hurdle
from game.rules.mordheim.facts import Facts
from game.rules.mordheim.gear import Item
from game.rules.mordheim.lineup import Lineup
from game.rules.mordheim.warriors import Warrior

Act: TypeAlias = Literal["move", "run", "charge", "shoot", "fight", "hide"]

GROUND: Effects = {
    "wall": Effect(stops_bases=True, stops_sight=True, cover=True),
    "low-wall": Effect(cover=True),
    "furniture": Effect(stops_bases=True, cover=True),
    "palm": Effect(stops_bases=True, cover=True),
    "dune": Effect(stops_sight=True, cost=2),
    "water": Effect(cost=4),
}


class Halt(Struct, frozen=True):
    """Something that happens part of the way along a move."""

    inches: float
    passes: Callable[[], bool]
    """Plays it out once he is there, and says whether he can go further."""
    pauses: bool = False
    """Whether an ordinary move waits here, for its player to plan the rest afresh."""


class Award(NamedTuple):
    rule: RuleId
    kind: str
    """"survives", "leader", "kills", "underdog", "injury", or a scenario's own."""
    reason: str
    amount: int = 1


class Hooks(Referee[Any, Facts]):
    """A `bars_` method gives the refusal, or None to allow. It judges by what the warrior's own
    seat may know. An `after_` method may roll, change the state and push steps."""

    ground: ClassVar[Effects] = GROUND
    """What each kind of terrain part does to bases and to sight."""
    terrain_rule: ClassVar[RuleId] = "mordheim.terrain"
    deployment_rule: ClassVar[RuleId] = "mordheim.deployment"
    experience_rule: ClassVar[RuleId] = "mordheim.experience"

    def bars(self, warrior: Warrior, act: Act) -> Refusal | None:
        return None

    def bars_path(self, warrior: Warrior, path: Polyline) -> Refusal | None:
        return None

    def bars_weapon(self, warrior: Warrior, weapon: Item) -> Refusal | None:
        return None

    def bars_shot(self, shooter: Warrior, target: Warrior) -> Refusal | None:
        """Why one who may shoot may not shoot at this enemy."""
        return None

    def halt(self, warrior: Warrior, path: Polyline) -> Halt | None:
        """The first thing that interrupts a move of any kind. Asking changes nothing."""
        return None

    def hurdles(self, warrior: Warrior, path: Polyline) -> Sequence[Hurdle]:
        """The tests among the halts of a whole path, for working out odds."""
        return ()

    def pitfalls(self) -> Sequence[Point]:
        """The narrow places where those tests lie, for a suggested move to go round."""
        return ()

    def shut_to(self, warrior: Warrior, path: Polyline) -> Sequence[Point]:
        """The ways into whatever a path passes through that he may not enter."""
        return ()

    def all_shut_to(self, warrior: Warrior) -> Sequence[Point]:
        """The ways into everything that he may not enter."""
        return ()

    def manner(self, warrior: Warrior) -> tuple[RuleId, str] | None:
        """The rule and the verb that tell of his ordinary move, if not the usual ones."""
        return None

    def stays_secret(self, warrior: Warrior, path: Polyline) -> bool:
        """Whether a warrior whose place is secret can follow this path unseen."""
        return False

    def cover(self, shooter: Warrior, target: Warrior) -> str:
        """The name of any cover that the target has, whatever the sight line shows."""
        return ""

    def weapon_skill(self, warrior: Warrior) -> int:
        return warrior.profile.weapon_skill

    def may_spare(self, target: Warrior) -> bool:
        """Whether no rule ever forces an enemy to attack this one."""
        return False

    def options(self, phase: str) -> Iterable[Option]:
        """The scenario's own orders that the side whose turn it is could give now."""
        return ()

    def expects_shots(self) -> bool:
        """Whether to ask for shots even if there is none, because not asking would tell."""
        return False

    def landmarks(self, warrior: Warrior) -> Sequence[Point]:
        """Places worth heading for, among which a random player chooses."""
        return ()

    def way_out(self, warrior: Warrior) -> Point | None:
        """Where he flees to, if not straight to the nearest edge."""
        return None

    def after_move(self, warrior: Warrior) -> None:
        """He has come to a stop, by a move of any kind."""

    def after_shot(self, shooter: Warrior, target: Warrior | None) -> None:
        """He has used a missile weapon in the shooting phase, on an enemy or else on terrain."""

    def after_fall(self, warrior: Warrior) -> None:
        """He has gone down, begun to flee or left the table. `warrior` is as he was before."""

    def after_phase(self, phase: str) -> None:
        """A phase has ended; or, if it is "turn", the player's whole turn."""

    def stock(self) -> Sequence[Terrain]:
        """The terrain that the players place in turn."""
        return self.state.setup.layout.stock

    def bars_terrain(self, terrain: Terrain) -> Refusal | None:
        return None

    def bars_station(self, warrior: Warrior, at: Point) -> Refusal | None:
        """Why he may not deploy there."""
        return None

    def last_standing(self, seat: Seat, conceding: str = "") -> Outcome:
        """The outcome when every other warband has routed, unless the last one's `conceding` is
        told."""
        reason = f"{self.side_name(seat)} hold the field after {self.last_defeat()}"
        return Outcome(seat, "mordheim.rout", conceding or reason)

    def nobody_standing(self) -> Outcome:
        """The outcome when the last warbands lose their last warriors in one phase."""
        return Outcome(None, "mordheim.rout", "Nobody is left to hold the field")

    def last_defeat(self) -> str:
        """A warband with nobody left counts as routed, but is not said to be."""
        seat = self.facts.routed[-1]
        name, wiped_out = self.side_name(seat), seat in Lineup(self.state.pieces).wiped_out
        return f"the last of {name} is gone" if wiped_out else f"the rout of {name}"

    def time_up(self) -> Outcome:
        """The outcome at the turn limit."""
        return Outcome(None, "mordheim.turn-limit", "The turn limit is reached", capped=True)

    def awards(self, unit: Sequence[Warrior], usual: list[Award]) -> list[Award]:
        """The experience of a surviving Hero, or of a group of henchmen."""
        return usual

    def rewards(self) -> None:
        """Hand out the spoils, once injuries and experience are settled."""
