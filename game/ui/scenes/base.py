"""The scene: all that the window needs to know about how one scenario looks."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import pygame
from msgspec import Struct
from pygame import FRect

from game.board.lines import between
from game.board.placing import bounds
from game.engine.actions import Action, Decision
from game.engine.dice import Dice
from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.records import PieceId, Point, RuleId, Seat
from game.engine.state import AnyState, AnyView, Setup
from game.entry import Entry
from game.ui.board import effects
from game.ui.board.camera import Camera
from game.ui.board.effects import Effect, Playing
from game.ui.board.pen import Pen
from game.ui.board.scenery import Scenery
from game.ui.kit import dice, theme, tokens
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour, Team
from game.ui.panels.card import PieceCard
from game.ui.scenes import cues, marks
from game.ui.scenes.dials import Dial
from game.ui.scenes.standing import StandingOrders
from game.ui.scenes.tool import Desk, Tool

_WIDEST_FIGHT = 2.1
_CHARGE = 9
"""About how far one goes, in inches."""


class Badge(Struct, frozen=True):
    """A state shown on a token, and explained in the legend while any piece has it."""

    icon: str
    colour: Colour
    label: str


IN_COMBAT = Badge("sword", theme.BAD, "In combat")


class Scene:
    """Shows a table game's pieces as tokens, by their `at`, `radius` and `art`.

    A scene draws views, never states. Its methods take pieces of its own game's type.
    """

    icon = "flag"
    teams: Sequence[Team] = theme.TEAMS
    felt: Colour = "#1F4F45"
    """The dice tray's lining."""
    track_height = 0.0
    """The room that `draw_tracks` takes along the top of the board."""
    largest_die = 6
    adds_to_dice = False
    """Whether the game adds modifiers to the dice, rather than to the number needed."""
    moves_groups = False
    """Whether any of its tools selects several pieces."""
    charges: Sequence[str] = ()
    """The rules under which a move is a charge."""
    losses: Sequence[str] = ()
    """The rules whose removals a recap lists by name alone."""
    news: Sequence[RuleId] = ()
    """The rules that a recap tells of, besides losses and the scenario's special rules."""
    feats: Sequence[RuleId] = ()
    """The rules of which a recap tells only the rolls that succeed."""
    fateful: Sequence[RuleId] = ()
    """The rules whose rolls are never hurried, besides the scenario's special rules."""
    decisive: Sequence[RuleId] = ()
    """The rules whose one roll may settle the game, and so stands for longer."""
    lone_rolls: Sequence[RuleId] = ()
    """The rules whose rolls follow from no other, and so clear the dice tray."""
    routine: Mapping[RuleId, str] = {}
    """The rules whose questions may be left to a standing order, each with that order's label."""

    def __init__(self, engine: Engine, map_path: Path, setup: Setup) -> None:
        self.engine = engine
        self.map_path = map_path
        self.setup = setup
        self.playing: list[Playing] = []
        """The effects now running, which the stage keeps up to date."""

    @cached_property
    def scenery(self) -> Scenery:
        return Scenery(self.map_path, self.setup.layout)

    # The board

    def camera(self) -> Camera:
        return Camera((self.setup.layout.width, self.setup.layout.height))

    def on_board(self, point: Point) -> Point:
        """Where a point of the rules lies in board units, which on a table are its inches."""
        return point

    def in_rules(self, point: Point) -> Point:
        """The point of the rules that lies at a place on the board."""
        return point

    def where(self, piece: Any) -> Point | None:
        at: Point | None = piece.at
        return at

    def radius(self, piece: Any) -> float:
        return float(piece.radius)

    def locate(self, view: AnyView, thing: str) -> Point | None:
        """Where a piece or a piece of terrain is."""
        if thing in view.pieces:
            return self.where(view.pieces[thing])
        return self.on_board(view.terrain[thing].at) if thing in view.terrain else None

    def position(self, view: AnyView, piece: PieceId) -> Point | None:
        """Where a piece is drawn: on its way, if it is moving."""
        for playing in reversed(self.playing):
            if playing.effect.piece == piece and (at := playing.effect.place(playing.t)):
                return at
        return self.locate(view, piece)

    def piece_at(self, view: AnyView, point: Point, slack: float) -> PieceId | None:
        """The piece under a point, or within `slack` of it."""
        gaps = [
            (math.dist(at, point) - self.radius(piece), piece.id)
            for piece in view.pieces.values()
            if (at := self.where(piece)) is not None
        ]
        gap, nearest = min(gaps, default=(math.inf, None))
        return nearest if gap <= slack else None

    def of_interest(self, view: AnyView) -> list[Point]:
        """What the camera should take in at the start."""
        return [at for piece in view.pieces.values() if (at := self.where(piece)) is not None]

    def goals(self, view: AnyView, own: Sequence[Point]) -> list[Point]:
        """What a side that stands at these points is making for. A table too large to be shown
        whole gives some, and each go then opens on a `close_up`."""
        return []

    def close_up(self, view: AnyView, seat: Seat) -> list[Point]:
        """A side, its goals and whatever stands near either."""
        placed = [(it.seat, at) for it in view.pieces.values() if (at := self.where(it))]
        own = [at for whose, at in placed if whose == seat]
        if not (view.turn and own and (goals := self.goals(view, own))):
            return []
        spans = [*((it, _CHARGE) for it in own), *((it, _CHARGE / 3) for it in goals)]
        return goals + [at for _, at in placed if any(math.dist(at, it) < far for it, far in spans)]

    @property
    def free_measuring(self) -> bool:
        return bool(self.setup.options.get("free_measuring", True))

    def measure(self, view: AnyView, start: Point, end: Point) -> str | None:
        """The ruler's reading; None where the game forbids measuring."""
        allowed = self.free_measuring or view.turn == 0
        return f"{math.dist(start, end):.1f}″" if allowed else None

    def fetch_pictures(self, view: AnyView) -> None:
        """Give the second thread a head start on what the first frame will need."""

    def draw_ground(self, pen: Pen, view: AnyView) -> None:
        self.scenery.draw(pen, view.terrain)

    def work_ahead(self) -> Iterator[None]:
        """What would otherwise hold up a later frame, in short steps."""
        if "scenery" in vars(self):
            yield from self.scenery.bake_ahead()

    def put_away(self) -> None:
        """Free the large pictures now. Screens lie in cycles, which are collected only later."""
        vars(self).pop("scenery", None)

    def draw_pieces(self, pen: Pen, view: AnyView, places: dict[PieceId, Point]) -> None:
        """`places` says where each piece is at this moment of its animation."""
        for key, at in places.items():
            self.draw_piece(pen, view, view.pieces[key], at)

    def draw_piece(self, pen: Pen, view: AnyView, piece: Any, at: Point) -> None:
        radius = self.radius(piece)
        if not pen.shows(at, 2 * radius + 1):
            return
        pen.sprite(self.portrait(piece, pen.px(radius)), at)
        self.draw_badges(pen, view, piece, at)

    def draw_badges(self, pen: Pen, view: AnyView, piece: Any, at: Point) -> None:
        radius = self.radius(piece)
        size = max(pen.px(radius * 1.05), pen.canvas.px(12))
        for i, badge in enumerate(self.badges(view, piece)[:3]):
            corner = pygame.Vector2(radius * 1.15, 0).rotate(-45 - 65 * i) + at
            pen.sprite(tokens.badge(badge.icon, badge.colour, size), (corner.x, corner.y))

    def plotted(self, view: AnyView, action: Action) -> tuple[list[Point], Any] | None:
        """The whole way of an ordered move and the piece at its end, where the move's event may
        stop short of the place that a player would click."""
        return None

    def draw_arrival(self, pen: Pen, piece: Any, at: Point) -> None:
        """Show how a hinted move leaves a piece, where its arrow alone does not."""

    def draw_fights(self, pen: Pen, pairs: Iterable[tuple[Point, Point]]) -> None:
        """A badge between each two who are in combat, unless one is still on his way."""
        size = min(max(pen.px(0.4), pen.canvas.px(8)), pen.canvas.px(22))
        for one, other in pairs:
            if math.dist(one, other) < _WIDEST_FIGHT:
                badge = tokens.badge(IN_COMBAT.icon, IN_COMBAT.colour, size)
                pen.sprite(badge, between(one, other, 0.5))

    def draw_halo(
        self, pen: Pen, view: AnyView, piece: Any, at: Point, colour: Colour, dash: float
    ) -> None:
        """Ring a piece that is ready, selected or acted on."""
        radius = self.radius(piece) + 3.5 * pen.canvas.scale / pen.camera.zoom
        pen.ring(at, radius, "#1A1208B0", 4.5)
        pen.ring(at, radius, colour, 2.2, dash=dash)

    def draw_labels(self, pen: Pen, view: AnyView, clock: float) -> None:
        """Draw above the pieces. `clock` runs in seconds while `flickers` is true."""
        pieces = [*filter(None, map(self.where, view.pieces.values()))]
        seen = pen.camera.board_under(pen.clear)
        for (left, top, right, bottom), name in self._rooms:
            if seen.colliderect(left, top, right - left, bottom - top):
                marks.draw_room_name(pen, (left, top, right, bottom), name, pieces)

    @cached_property
    def _rooms(self) -> list[tuple[marks.Area, str]]:
        return [(bounds(it), it.name) for it in self.setup.layout.zones if it.kind == "room"]

    def flickers(self, view: AnyView) -> bool:
        """Whether something on the board moves by itself, such as a fire."""
        return False

    def draw_tracks(self, canvas: Canvas, area: FRect, view: AnyView) -> None:
        """Draw the score or turn track."""

    # Pieces and dice

    def referee(self, view: AnyView) -> Any:
        """To ask the rules about a view. He knows no more than it shows."""
        return self.engine.scenario.referee(self.engine.imagine(view))

    def team(self, seat: Seat | None) -> Team:
        return theme.NOBODY if seat is None else self.teams[seat]

    def portrait(self, piece: Any, radius: int) -> pygame.Surface:
        return tokens.token(self.team(piece.seat), piece.art, radius)

    def badges(self, view: AnyView, piece: Any) -> Sequence[Badge]:
        return ()

    def legend(self, view: AnyView) -> list[Badge]:
        """The badges that are on the board, once each."""
        present = (it for it in view.pieces.values() if self.where(it) is not None)
        return list(dict.fromkeys(badge for it in present for badge in self.badges(view, it)))

    def card(self, view: AnyView, piece: Any) -> PieceCard:
        side = "" if piece.seat is None else self.setup.sides[piece.seat].name
        return PieceCard(piece.name, side, partial(self.portrait, piece))

    def caution(self, target: Any) -> str:
        """What a player must know before he attacks this piece."""
        return ""

    def name_of(self, piece: Any) -> str:
        return str(piece.name)

    def names(self, view: AnyView) -> list[str]:
        """The words that stand out in the log and the prompt."""
        return [piece.name for piece in view.pieces.values()]

    def die(self, kind: Dice, face: int, pixels: int) -> list[pygame.Surface]:
        return dice.pictures(kind, face, pixels)

    def unsettled_roll(self, view: AnyView) -> Event | None:
        """For the tray: dice that are thrown but not yet told, since a choice may change them."""
        return None

    def phases(self, view: AnyView) -> tuple[Mapping[str, str], str]:
        """The top bar's chevrons, and the key of the present one."""
        if view.phase in ("setup", "result"):
            return {"setup": "Set-up", "battle": "Battle", "result": "Result"}, view.phase
        return self.engine.scenario.phases, view.phase

    # Animation

    def effect(self, event: Event, before: AnyView, after: AnyView) -> Effect | None:
        """How an event is animated, if at all."""
        if len(set(event.path)) > 1:
            path = tuple(map(self.on_board, event.path))
            length = min(0.9, 0.25 + 0.045 * sum(map(math.dist, path, path[1:])))
            return effects.Travel(path, piece=event.piece, length=length, sound="step")
        if event.removed and (start := self.locate(before, event.piece)):
            piece = before.pieces[event.piece]
            return effects.Vanish(
                start, lambda pen: self.portrait(piece, pen.px(self.radius(piece))), 0.5
            )
        if event.cue in ("reveal", "collapse") and (terrain := before.terrain.get(event.target)):
            return cues.lifted_or_felled(
                event.cue, terrain.at, lambda pen: self.scenery.sprite(terrain, pen.camera.zoom)
            )
        return cues.cued(event, self.locate(before, event.piece), self.locate(before, event.target))

    def making_room(
        self, event: Event, before: AnyView, after: AnyView, effect: Effect | None
    ) -> Effect | None:
        """How other pieces shift meanwhile, where one's place depends on its neighbours."""
        return None

    # Input

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        """What the sandbox may set on a piece or terrain, or with no id, on the whole game."""
        return []

    def tool(self, desk: Desk) -> Tool:
        return Tool(desk)

    @cached_property
    def standing(self) -> StandingOrders:
        return StandingOrders(self.routine)

    def standing_order(self, desk: Desk) -> Action | None:
        """The answer that the deciding seat has left for this kind of question, if any."""
        return self.standing_answer(desk.state, desk.decision)

    def standing_answer(self, state: AnyState, decision: Decision) -> Action | None:
        """The part of that which can be asked ahead of time, since it changes nothing."""
        return self.standing.answer(decision)

    def way_on(self, error: BadInput) -> Action | None:
        """What a computer seat does instead, when its set-up fails so."""
        return None

    def standing_orders(self, seat: Seat) -> list[Command]:
        """Switches for the seat's standing orders, shown in the game menu."""
        return self.standing.switches(seat)

    def needs_cover(self, decision: Decision) -> bool:
        """Whether a shared screen is covered before this secret decision is put."""
        return decision.secret


def scene_class(entry: Entry) -> type[Scene]:
    kind: type[Scene] = resolve_name(entry.scene_class) if entry.scene_class else Scene
    return kind
