"""Alkemy's referee: who stands where, who fights whom, and the points where a scenario joins in."""

from collections.abc import Collection, Iterator
from typing import Literal, Self

from game.board.lines import Polyline
from game.board.measure import touching, within
from game.board.table import Table
from game.engine.actions import Option
from game.engine.errors import Refusal
from game.engine.options import Setting
from game.engine.records import PieceId, Point, Record, RuleId, Seat
from game.engine.referee import Referee
from game.engine.steps import Step
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.scenery import EFFECTS, elements

REACH = 1.0
PHASES = {"initiative": "Initiative", "actions": "Activations", "score": "Score"}
FREE_MEASURING = Setting(
    "free_measuring",
    "Free measuring",
    "Show distances to enemies before acting. Every shot then counts as aimed.",
    False,
)


class Shot(Record, frozen=True):
    shooter: PieceId
    target: PieceId
    guess: float | None = None
    marksman: bool = True
    """Whether to spend a use of Marksman, if the target has cover."""
    answers: Literal["", "shot", "charge"] = ""
    """What it is a reaction to, if it is one."""
    guarded: bool = False
    reaction: Literal["", "move", "shoot", "duck"] = ""
    """How its target reacts."""
    victim: PieceId = ""
    damage: int = 0


class Facts(Record, frozen=True, kw_only=True):
    shots: tuple[Shot, ...] = ()
    """Those in the air. They are simultaneous, so none does damage until all are rolled."""


class Battle(Referee[Miniature, Facts]):
    """A scenario subclasses this and overrides the four hooks at its end."""

    _table: Table | None = None

    @property
    def table(self) -> Table:
        if self._table is None:
            scenery = elements(self.state.terrain)
            self._table = Table(self.state.setup.layout, EFFECTS, scenery, self.pieces.values())
        return self._table

    def put(self, piece: Miniature) -> Miniature:
        old = self.state.pieces.get(piece.id)
        if old is None or old.profile is not piece.profile:
            self._table = None
        elif self._table is not None and old.at != piece.at:
            self._table = self._table.after_move(piece)
        self.state.pieces[piece.id] = piece
        return piece

    def forget_the_land(self) -> None:
        self._table = None

    def take_over(self, other: Self) -> None:
        self._table = other._table

    @property
    def free_measuring(self) -> bool:
        return bool(self.option(FREE_MEASURING.name))

    def forbid_beyond(self, own: Miniature, target: Miniature, inches: float, rule: RuleId) -> None:
        """Refuse what is out of range, but only where the player may know that it is."""
        if (self.free_measuring or own.seat == target.seat) and not within(own, target, inches):
            raise Refusal(rule, f"{target.name} is more than {inches:g}″ away.")

    def on_table(self, seat: Seat) -> list[Miniature]:
        return [it for it in self.state.pieces.values() if it.seat == seat and it.at is not None]

    def friends(self, miniature: Miniature) -> list[Miniature]:
        return [it for it in self.on_table(miniature.seat) if it.id != miniature.id]

    def enemies(self, miniature: Miniature) -> list[Miniature]:
        return self.on_table(1 - miniature.seat)

    def adversaries(self, miniature: Miniature) -> list[Miniature]:
        return [self.pieces[foe] for foe in miniature.foes]

    def active(self) -> list[Miniature]:
        return [it for it in self.state.pieces.values() if it.active]

    def finds(self, piece: PieceId, target: PieceId) -> bool:
        """Whether both still stand. An action lost because its target has fallen is told."""
        if self.stands(piece) and not self.stands(target):
            own, other = self.pieces[piece].name, self.pieces[target].name
            text = f"{own} loses its action, since {other} has fallen"
            self.tell("alkemy.shared-card", text, piece=piece)
        return self.stands(piece, target)

    def stands(self, *pieces: PieceId) -> bool:
        return all(self.state.pieces[piece].at is not None for piece in pieces)

    def travel(
        self,
        piece: PieceId,
        path: Polyline,
        allowance: float,
        rule: RuleId,
        text: str,
        meeting: Collection[PieceId] = (),
    ) -> None:
        """Move along a path already checked, and into combat with the enemies it is `meeting`."""
        mover = self.pieces[piece]
        leaps = mover.has("leap") and self.table.sweep(mover, path) is not None
        self.change(piece, at=path[-1])
        self.update_combats(piece, meeting)
        self.tell(
            rule,
            text,
            piece=piece,
            path=path,
            radius=mover.radius,
            allowance=allowance,
            cue="leap" if leaps else "",
            detail="With a Leap" if leaps else "",
        )

    def update_combats(self, piece: PieceId, meeting: Collection[PieceId] = ()) -> None:
        """Contact always makes a combat. At Reach one lasts, but only `meeting` begins one."""
        own = self.pieces[piece]
        foes: list[PieceId] = []
        if own.at is not None:
            for other in map(self.pieces.__getitem__, sorted(self.table.near(own, REACH))):
                known = other.id in own.foes or other.id in meeting
                at_reach = known and (own.has("reach") or other.has("reach"))
                if other.seat != own.seat and (at_reach or touching(own, other)):
                    foes.append(other.id)
        if foes or own.foes:
            self.change(piece, foes=tuple(foes))
            for key in dict.fromkeys((*own.foes, *foes)):
                theirs = {*self.pieces[key].foes} - {piece} | ({piece} if key in foes else set())
                self.change(key, foes=tuple(sorted(theirs)))

    def remove(self, miniature: Miniature) -> None:
        self.change(miniature.id, at=None, active=False, ap=0, premonition=0.0)
        self.update_combats(miniature.id)
        self.tell("alkemy.damage", f"{miniature.name} is killed", piece=miniature.id, removed=True)
        self.after_removal(miniature)

    def errands(self, miniature: Miniature) -> Iterator[Option]:
        """Hook: the scenario's own orders that may be open to this miniature where it stands."""
        return iter(())

    def landmarks(self) -> list[Point]:
        """Hook: places worth walking to, for the moves that a decision suggests."""
        return []

    def after_turn(self) -> tuple[Step["Battle"], ...]:
        """Hook: the steps between two passes and the next turn."""
        return ()

    def after_removal(self, miniature: Miniature) -> None:
        """Hook: a miniature has just lost its last life box."""
