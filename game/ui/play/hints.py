"""A hint: what the normal computer player would do, drawn on the board."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from msgspec.structs import astuple

from game.engine.actions import Action, Decision, Done, Move, Pick
from game.engine.events import Event
from game.engine.records import PieceId, Point
from game.engine.state import AnyView, Piece
from game.ui.board.pen import UNDER_STROKE, Pen
from game.ui.kit import theme
from game.ui.play.thinker import Thought
from game.ui.scenes.base import Scene

_FOLLOWER = 1.2
"""The width of an arrow for one who moves with the piece that the hint speaks of."""
_RING = 0.8
_CLEARANCE = 15
"""The layout units from a piece to a ring that is its only mark: outside a target's reticle."""


class Hint:
    """It is drawn from the first events that the action would cause in an imagined game, and from
    the action's own `at`, `piece` and `target`, so it needs to know no game's actions."""

    def __init__(
        self,
        thought: Thought,
        scene: Scene,
        view: AnyView,
        decision: Decision,
        sites: Mapping[Action, Point],
    ) -> None:
        self.thought, self.scene, self.view, self.decision = thought, scene, view, decision
        self.sites = sites
        """Where the options lie that are places on the board."""
        self.words = ""
        """Empty until it has arrived."""
        self._has_come = False
        self._events: list[Event] = []
        self._beyond: list[Point] = []
        """The rest of a move that wins on its way."""
        self.arrival: Piece | None = None
        """The piece that the first arrow moves, as it will then stand."""

    @property
    def action(self) -> Action:
        return self.thought.result().action

    @property
    def piece(self) -> PieceId:
        """The one that the words speak of, where the action moves several."""
        return self.thought.result().piece

    @property
    def places(self) -> list[Point]:
        return next(iter(self.marks), [])

    def arrives(self) -> bool:
        """True once, when the thinking is done. If that led to an error, it is raised once."""
        if self._has_come or not self.thought.done():
            return False
        self._has_come = True
        engine = self.scene.engine
        result = engine.apply(engine.imagine(self.view), self.action, film=True)
        events = self._foreseen(result.events)
        if self.piece:
            events.sort(key=lambda it: not (it.path and it.piece == self.piece))
        self.words, self._events = self._wording(events), [] if self._is_unmeasured else events
        if move := next((it for it in self._events if len(it.path) > 1), None):
            self.arrival = result.frames[result.events.index(move)].pieces.get(move.piece)
            plotted = self.scene.plotted(self.view, self.action)
            if plotted and plotted[1].id == move.piece:
                self._beyond, self.arrival = plotted[0][len(move.path) :], plotted[1]
        return True

    @property
    def _is_unmeasured(self) -> bool:
        """Whether its events would show if it reaches a target that may not be measured to."""
        aimed = getattr(self.action, "target", "") in self.view.pieces
        return aimed and not self.scene.free_measuring

    def _foreseen(self, events: Sequence[Event]) -> list[Event]:
        """The seat's own events, as far as the first roll or the end of the turn."""
        events = list(takewhile(lambda it: it.cue != "turn", events))
        own = "" if isinstance(self.action, Pick) else getattr(self.action, "piece", "")
        # The order may set off one that a friend has waiting, as two on one Alkemy card do.
        earlier = takewhile(lambda it: not (it.path and it.piece == own), events) if own else ()
        friends = {it.piece for it in earlier if it.seat == self.decision.seat} - {own, ""}
        events = [it for it in events if it.piece not in friends]
        rolled = next((i for i, event in enumerate(events) if event.roll is not None), len(events))
        return [it for it in events[: rolled + 1] if it.seat == self.decision.seat]

    def _wording(self, events: list[Event]) -> str:
        """A plan for a whole fleet is not named after the ship that happens to come first."""
        labels = (it.label for it in self.decision.options if it.action == self.action)
        named = (it.piece for it in events if it.path or it.piece in astuple(self.action))
        ids = *named, getattr(self.action, "piece", "")
        actor = next((self.view.pieces[it] for it in ids if it in self.view.pieces), None)
        reason = self.thought.result().reason or "as drawn."
        subject = next(labels, "").partition(" (")[0]
        if not subject and actor and actor.id not in reason.split():
            subject = self.scene.name_of(actor)
        return f"Hint: {reason}" if subject in reason else f"Hint ({subject}): {reason}"

    @property
    def marks(self) -> list[list[Point]]:
        """Arrows, and single points to ring; first, the one that the words speak of. They are
        never kept, since a zoom moves the ships that share a hex.

        What a move would bring about, such as a sighting, is no part of the order. A charge may
        stop at a question or a roll before it has any event to draw."""
        if not self.words:
            return []
        events = self._events
        if site := self.sites.get(self.action):
            return [[site]]
        paths = [self._route(it) for it in events if it.path]
        if moves := [it for it in paths if len(it) > 1]:
            moves[0] += self._rest_of_the_way() if events[-1].roll else []
            moves[0] += self._beyond
            return moves
        if isinstance(self.action, Move) and len(self.action.path) > 1:
            return [list(self.action.path)]
        if self.action == Done():
            return []
        if place := getattr(self.action, "at", None):
            return [[self.scene.on_board(place)]]
        pairs = [(getattr(self.action, "piece", ""), getattr(self.action, "target", ""))]
        pairs += [(it.piece, it.target) for it in events]
        if isinstance(self.action, Pick):
            picked = self.action.piece
            pairs.sort(key=lambda it: picked not in it)
        ends = (
            [at for it in pair if it and (at := self.scene.locate(self.view, it))]
            for pair in dict.fromkeys(pairs)
        )
        marks = [*filter(None, ends)]
        return [it for it in marks if len(it) > 1] or paths or marks[:1]

    def _route(self, event: Event) -> list[Point]:
        """It starts from where the piece is drawn, which in a shared hex is off the centre. One
        that is lifted to another place, as a Guard is, has only that place for a path."""
        start, *rest = map(self.scene.on_board, event.path)
        piece = self.view.pieces.get(event.piece)
        if not (piece and (drawn := self.scene.locate(self.view, piece.id))):
            return [start, *rest]
        if piece.at == event.path[0]:
            return [drawn, *rest] if rest else [start]
        return [start, *rest] if rest else [drawn, start]

    def _rest_of_the_way(self) -> list[Point]:
        """Where a move goes on to, if the roll that interrupts it goes well."""
        if target := self.scene.locate(self.view, getattr(self.action, "target", "")):
            return [target]
        return [self.action.path[-1]] if isinstance(self.action, Move) else []

    def draw(self, pen: Pen) -> None:
        first, *others = self.marks or [[]]
        for mark in others:
            if len(mark) > 1:
                pen.arrow(mark, theme.GOOD, _FOLLOWER)
        if first:
            radius = _RING if len(first) > 1 else self._room_round(pen, first[0])
            pen.ring(first[0], radius, UNDER_STROKE, 6)
            pen.ring(first[0], radius, theme.GOOD, 3)
            pen.arrow(first, theme.GOOD)
        if self.arrival is not None:
            self.scene.draw_arrival(pen, self.arrival, first[-1])

    def _room_round(self, pen: Pen, at: Point) -> float:
        there = (
            it for it in self.view.pieces.values() if self.scene.locate(self.view, it.id) == at
        )
        clearance = pen.canvas.px(_CLEARANCE) / pen.camera.zoom
        return max([_RING, *(self.scene.radius(it) + clearance for it in there)])
