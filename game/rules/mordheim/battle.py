"""The referee of a Mordheim battle: who is where, who touches whom, and who sees whom."""

from collections.abc import Callable, Hashable, Iterable
from itertools import filterfalse
from typing import Any, Self, TypeVar, TypeVarTuple

from msgspec.structs import replace

from game.board.bases import Base
from game.board.measure import CONTACT, EPSILON, gap
from game.board.obstacles import Obstacle
from game.board.sight import Sight, sees, sight
from game.board.table import Table
from game.engine.dice import Roll
from game.engine.errors import Refusal
from game.engine.events import EventFields
from game.engine.records import PieceId, Point, RuleId, Seat
from game.engine.state import AnyState
from game.rules.mordheim.hooks import Hooks
from game.rules.mordheim.lineup import BEARS_ON_LINEUP, Lineup, alters_lineup
from game.rules.mordheim.warriors import Fate, Warrior

BESIDE = 0.25
"""How near counts as touching a friend or a thing: a hand cannot place a base more exactly."""
EDGE_REACH = 0.05
OF_ONE_COMBAT = ("fighting", "pistol-spent")

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Battle(Hooks):
    """Warriors are frozen, so one fetched before a change is out of date after it."""

    def __init__(self, state: AnyState) -> None:
        super().__init__(state)
        self._tables: dict[Seat | None, Table] = {}
        """Under None, the one that all know. A seat has its own only if it keeps a secret."""
        self._keepers: frozenset[Seat] | None = None
        self._land: Table | None = None
        self._lineup: Lineup | None = None
        self._of_things: dict[Callable[[list[Any]], Any], Any] = {}

    def take_over(self, other: Self) -> None:
        self._land, self._lineup, self._of_things = other._land, other._lineup, other._of_things
        self._tables, self._keepers = other._tables.copy(), other._keepers

    def __getitem__(self, piece: PieceId) -> Warrior:
        warrior: Warrior = self.state.pieces[piece]
        return warrior

    @property
    def decided(self) -> bool:
        return self.state.outcome is not None

    @property
    def free_measuring(self) -> bool:
        return bool(self.option("free_measuring"))

    @property
    def contenders(self) -> tuple[Seat, ...]:
        return tuple(filterfalse(self.facts.routed.__contains__, self.seats))

    @property
    def lineup(self) -> Lineup:
        if self._lineup is None:
            self._lineup = Lineup(self.state.pieces)
        return self._lineup

    def each(self, keys: Iterable[PieceId]) -> list[Any]:
        return list(map(self.state.pieces.__getitem__, keys))

    def everyone(self) -> list[Warrior]:
        """Every warrior, on the table or not."""
        return self.each(self.lineup.everyone)

    def of_things(self, work_out: Callable[[list[Any]], T]) -> T:
        """What a function makes of the pieces that are not warriors, kept until one changes."""
        known: dict[Callable[[list[Any]], T], T] = self._of_things
        if work_out not in known:
            known[work_out] = work_out(self.each(self.lineup.things))
        return known[work_out]

    def warband(self, seat: Seat) -> list[Warrior]:
        """All who came with this seat, whatever has become of them."""
        return self.each(self.lineup.side(seat).warband)

    def warriors(self, seat: Seat | None = None) -> list[Warrior]:
        """Those on the table: one seat's, or all."""
        lineup = self.lineup
        return self.each(lineup.present if seat is None else lineup.side(seat).present)

    def enemies(self, warrior: Warrior) -> list[Warrior]:
        """His enemies on the table, so far as his side knows of them."""
        return [] if warrior.seat is None else self.each(self.lineup.side(warrior.seat).enemies)

    def foes(self, warrior: Warrior) -> list[Warrior]:
        """The enemies in base contact with him."""
        return self.each(warrior.touching)

    def near(self, base: Base, inches: float) -> list[Warrior]:
        """The other warriors within so many inches, nearest first. Secret ones affect nobody."""
        found = map(self.state.pieces.__getitem__, self.table().near(base, inches))
        return [it for it in found if type(it) is Warrior]

    def nearest(self, base: Base, others: Iterable[Warrior]) -> list[Warrior]:
        return sorted(others, key=lambda it: (gap(base, it), it.id))

    def own(self, piece: PieceId, rule: RuleId) -> Warrior:
        """The warrior that an order names, if the side whose turn it is may order him."""
        warrior = self.state.pieces.get(piece)
        if not isinstance(warrior, Warrior) or warrior.seat != self.state.seat or not warrior.at:
            raise Refusal(rule, "Choose one of your own warriors on the table.")
        return warrior

    def enemy(self, warrior: Warrior, piece: PieceId, rule: RuleId) -> Warrior:
        """The target that an order names. One who is secret is refused as if he were absent."""
        target = self.state.pieces.get(piece)
        if not isinstance(target, Warrior) or target.secret or not target.at:
            raise Refusal(rule, "Choose an enemy on the table.")
        if not warrior.opposes(target):
            raise Refusal(rule, f"{target.name} is not an enemy.")
        if target.has("hidden"):
            raise Refusal("mordheim.hide", f"{target.name} is hidden, and must be spotted first.")
        return target

    def table(self, seat: Seat | None = None) -> Table:
        """The table as one seat knows it, or as all do."""
        if self._keepers is None:
            self._keepers = frozenset(self.lineup.keepers.values())
        if seat not in self._keepers:
            seat = None
        if seat not in self._tables:
            self._tables[seat] = self.land.with_bases(self.each(self.lineup.known_to(seat)))
        return self._tables[seat]

    @property
    def land(self) -> Table:
        """The table with nobody on it."""
        if self._land is None:
            self._land = Table(self.state.setup.layout, self.ground, self.terrain)
        return self._land

    def sight(self, viewer: Base, target: Base) -> Sight:
        ends = viewer.centre, viewer.radius, viewer.id, target.centre, target.radius, target.id
        question = "sight", ends, self.table().crowd.stands
        return self.recall(question, sight, self.table(), viewer, target, (), _is_scenery)

    def sees(self, viewer: Base, target: Base) -> bool:
        question = "sees", viewer.centre, viewer.radius, target.centre, target.radius
        land = self.land
        return land.scenery.recall(question, sees, land, viewer, target)

    def recall(self, question: Hashable, work_out: Callable[[*Args], T], *args: *Args) -> T:
        """An answer kept for as long as the terrain stays the same. The question must hold all
        else that it depends on."""
        return self.land.scenery.recall(question, work_out, *args)

    def at_edge(self, base: Base) -> bool:
        return self.land.edge_gap(base) <= EDGE_REACH

    def change(self, piece: PieceId, /, **fields: object) -> Any:
        changed = replace(self.state.pieces[piece], **fields)
        if type(changed) is not Warrior or not BEARS_ON_LINEUP.isdisjoint(fields):
            return self.put(changed)
        self.state.pieces[piece] = changed
        return changed

    def put(self, piece: Any) -> Any:
        """What is kept about the pieces is brought up to date, or else forgotten."""
        was = self.state.pieces.get(piece.id)
        keeper = piece.known_to if type(piece) is Warrior else None
        if was is None or alters_lineup(was, piece):
            self._lineup = None
            if was is None or keeper is not None or (type(was) is Warrior and was.secret):
                self._tables, self._keepers = {}, None
        if was is not None and (was.at != piece.at or was.radius != piece.radius):
            for seat, table in self._tables.items():
                if keeper in (None, seat):
                    self._tables[seat] = table.after_move(piece)
        if type(piece) is not Warrior:
            self._of_things = {}
        self.state.pieces[piece.id] = piece
        return piece

    def forget_the_land(self) -> None:
        self._land = None
        self._tables.clear()

    def record(self, rule: RuleId, text: str, roll: Roll | None, fields: EventFields) -> None:
        """What a warrior does while his place is secret is told to his keeper alone."""
        actor = self.state.pieces.get(fields.get("piece", ""))
        if type(actor) is Warrior and actor.known_to is not None:
            fields["seen_by"] = (actor.known_to,)
        super().record(rule, text, roll, fields)

    def mark(self, piece: PieceId, condition: str) -> None:
        if condition not in (conditions := self[piece].conditions):
            self.change(piece, conditions=(*conditions, condition))

    def unmark(self, piece: PieceId, *ended: str) -> None:
        conditions = self[piece].conditions
        if conditions and not set(ended).isdisjoint(conditions):
            self.change(piece, conditions=tuple(it for it in conditions if it not in ended))

    def did(self, piece: PieceId, *deeds: str) -> None:
        for deed in deeds:
            if deed not in (done := self.state.pieces[piece].deeds):
                self.change(piece, deeds=(*done, deed))

    def forget_deeds(self) -> None:
        """A player's turn is over."""
        for warrior in self.everyone():
            if warrior.deeds or warrior.spent:
                self.change(warrior.id, deeds=(), spent=0.0)

    def enemies_touched(self, warrior: Warrior, at: Point) -> tuple[PieceId, ...]:
        """The enemies that he would be in base contact with there."""
        crowd = self.table(warrior.seat).crowd
        if not (keys := crowd.around(at, warrior.radius + CONTACT + EPSILON, warrior.id)):
            return ()
        touched = self.each(sorted(keys))
        return tuple([it.id for it in touched if type(it) is Warrior and warrior.opposes(it)])

    def place(self, piece: PieceId, at: Point | None, **fields: object) -> Warrior:
        """Put a warrior somewhere, or nowhere, making and breaking base contact."""
        was = self[piece]
        touching = self.enemies_touched(was, at) if at else ()
        self.change(piece, at=at, **fields)
        if touching != was.touching:
            self._set_contacts(piece, touching)
            for other in dict.fromkeys(was.touching + touching):
                theirs = set(self[other].touching) - {piece}
                self._set_contacts(other, theirs | {piece} if other in touching else theirs)
        return self[piece]

    def _set_contacts(self, piece: PieceId, touching: Iterable[PieceId]) -> None:
        if set(touching).isdisjoint(self[piece].touching) and self[piece].touching:
            self.unmark(piece, *OF_ONE_COMBAT)
        self.change(piece, touching=tuple(sorted(touching)))

    def station(self, piece: PieceId, at: Point, rule: RuleId, text: str, **fields: object) -> None:
        """Set a warrior down, without his walking there."""
        warrior = self.place(piece, at, **fields)
        self.tell(rule, text, piece=piece, path=(at,), radius=warrior.radius)

    def unveil(self, piece: PieceId, rule: RuleId, text: str) -> None:
        """Show everyone where a secret warrior is."""
        if (warrior := self[piece]).secret:
            self.seal()
            self.station(piece, warrior.centre, rule, text, known_to=None)

    def remove(self, piece: PieceId, fate: Fate, rule: RuleId, text: str) -> None:
        """Take a warrior out of the battle for good."""
        was = self[piece]
        self.place(piece, None, fate=fate, known_to=None)
        self.unmark(piece, "hidden", "ablaze", "stupefied")
        self.tell(rule, text, piece=piece, removed=True)
        self.after_fall(was)


def _is_scenery(obstacle: Obstacle) -> bool:
    """A warrior gives cover to one behind him, but never hides him altogether."""
    return not obstacle.is_base


def refuse(refusal: Refusal | None) -> None:
    if refusal is not None:
        raise refusal
