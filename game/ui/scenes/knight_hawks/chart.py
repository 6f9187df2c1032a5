"""Where ships lie on the hex map, and how they are drawn there."""

import math
from collections.abc import Iterator
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.board.hexes import distance
from game.engine.actions import Action
from game.engine.engine import Engine
from game.engine.records import PieceId, Point
from game.engine.state import AnyView, Setup
from game.engine.wording import counted
from game.rules.knight_hawks.actions import Plot
from game.rules.knight_hawks.battle import MOVEMENT
from game.rules.knight_hawks.courses import chart
from game.rules.knight_hawks.ships import FIRE, Ship
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.latest import keeping_the_latest
from game.ui.kit.theme import Colour
from game.ui.scenes.base import Badge, Scene
from game.ui.scenes.knight_hawks import effects, geometry, sprites
from game.ui.scenes.knight_hawks.berths import Berth, Mooring, berths, draw_moorings
from game.ui.scenes.knight_hawks.camera import SpaceCamera
from game.ui.scenes.knight_hawks.card import is_screened
from game.ui.scenes.knight_hawks.console import Console
from game.ui.scenes.knight_hawks.geometry import centre, heading, hex_at, toward
from game.ui.scenes.knight_hawks.labels import Label, draw_labels
from game.ui.scenes.knight_hawks.overlays import draw_wake
from game.ui.scenes.knight_hawks.starfield import Starfield

BURNING = Badge("flame", theme.FIRE, "On fire")
MASKED = Badge("shield", effects.MASK, "Screened")
EVADING = Badge("run", theme.GOOD, "Evading")
FAULTY = Badge("wrench", theme.BAD, "Systems hit")
_SMALL_CRAFT = 0.85


class ChartScene(Scene):
    def __init__(self, engine: Engine, map_path: Path, setup: Setup) -> None:
        super().__init__(engine, map_path, setup)
        size = geometry.map_size(setup.layout)
        self.starfield = Starfield(map_path, size)
        self.console = Console(SpaceCamera(size), self.team, self.standing)
        self._moored = keeping_the_latest(self._moor)
        self.drawn: dict[PieceId, Label] = {}
        """The ships of this frame, as they were drawn."""

    def leader(self, view: AnyView, ship: Ship) -> Ship:
        """The ship whose place and heading this one takes: its own, unless it is carried."""
        return ship

    def camera(self) -> SpaceCamera:
        return self.console.camera

    def on_board(self, point: Point) -> Point:
        return centre((int(point[0]), int(point[1])))

    def in_rules(self, point: Point) -> Point:
        return hex_at(point)

    def where(self, piece: Ship) -> Point | None:
        return None if piece.at is None else centre(piece.at)

    def radius(self, piece: Ship) -> float:
        return self.camera().ship_span / 2 * self.size(piece)

    def size(self, ship: Ship) -> float:
        """Its length beside a frigate's."""
        return _SMALL_CRAFT if ship.profile.evades else 1

    def locate(self, view: AnyView, thing: str) -> Point | None:
        berth = self._berths(view).get(thing)
        return berth and berth.at

    def position(self, view: AnyView, piece: PieceId) -> Point | None:
        if (berth := self._berth_now(view, piece)) is None:
            return None
        if (flying := self._flying(view, piece)) is None:
            return berth.at
        flight, t = flying
        x, y = berth.offset + flight.place(t)
        return x, y

    def piece_at(self, view: AnyView, point: Point, slack: float) -> PieceId | None:
        gaps = [
            (math.dist(it.at, point) - 0.32 * it.span, key)
            for key, it in self._berths(view).items()
        ]
        gap, nearest = min(gaps, default=(math.inf, None))
        return nearest if gap <= slack else None

    def measure(self, view: AnyView, start: Point, end: Point) -> str:
        return counted(distance(geometry.hex_at(start), geometry.hex_at(end)), "hex")

    def work_ahead(self) -> Iterator[None]:
        return self.starfield.shrink_ahead()

    def put_away(self) -> None:
        self.starfield = Starfield(self.map_path, self.starfield.size)

    def fetch_pictures(self, view: AnyView) -> None:
        for ship in view.pieces.values():
            sprites.master.fetch(ship.art, self.team(ship.seat).colour)

    def draw_ground(self, pen: Pen, view: AnyView) -> None:
        self.camera().inset, self.console.panels, self.drawn = 0, [], {}
        self.starfield.draw(pen)
        for mover, track in view.facts.tracks.items():
            if (ship := view.pieces[mover]).at is not None and not self._flying(view, mover):
                draw_wake(pen, track, self.team(ship.seat).colour)

    def draw_pieces(self, pen: Pen, view: AnyView, places: dict[PieceId, Point]) -> None:
        if not self.camera().zooming:
            moored = (it for it in self._berths(view) if not self._flying(view, it))
            draw_moorings(pen, filter(None, (self._berth_now(view, it) for it in moored)))
        super().draw_pieces(pen, view, places)

    def draw_piece(self, pen: Pen, view: AnyView, piece: Ship, at: Point) -> None:
        leader, team = self.leader(view, piece), self.team(piece.seat)
        span, degrees = self._span(view, piece), heading(leader.facing)
        if flying := self._flying(view, piece.id):
            flight, t = flying
            degrees = flight.heading(t)
        if pen.shows(at, span):
            self._draw_ship(pen, piece, at, span, degrees)
        own = self._berths(view).get(piece.id)
        tagged = own is not None and own.crowded
        self.drawn[piece.id] = Label(piece, team, self.states(view, piece), at, span, tagged)

    def _draw_ship(self, pen: Pen, ship: Ship, at: Point, span: float, degrees: float) -> None:
        team = self.team(ship.seat)
        pen.glow(at, span * 0.75, team.colour, 0.3)
        sprites.draw_ship(pen, at, degrees, span, ship.art, team.colour)
        sprites.draw_nose(pen, at, degrees, span, theme.lighter(team.colour, 0.35))
        if is_screened(ship):
            pen.glow(at, span * 0.9, effects.MASK, 0.4)
            pen.ring(at, span * 0.56, theme.faded(effects.MASK, 0.7), 1.5, "#BFE6FF20")

    def plotted(self, view: AnyView, action: Action) -> tuple[list[Point], Ship] | None:
        if not isinstance(action, Plot):
            return None
        course = chart(view.pieces[action.ship], action.legs, action.pivot)
        return [*map(centre, course.path)], replace(course.ship, at=course.at, facing=course.facing)

    def draw_arrival(self, pen: Pen, piece: Ship, at: Point) -> None:
        pen.sprite(self._picture(piece, True, pen), at)
        sprites.draw_nose(pen, at, heading(piece.facing), 2 * self.radius(piece), theme.GOOD)

    def draw_halo(
        self, pen: Pen, view: AnyView, piece: Ship, at: Point, colour: Colour, dash: float
    ) -> None:
        if dash and view.phase != MOVEMENT:
            return  # The order sheet lists them, and a close fight has marks enough.
        fill, width = ("", 1.3) if dash else (theme.faded(colour, 0.12), 2.2)
        sprites.draw_hexagon(pen, at, self._span(view, piece) * 0.95, fill, colour, width, dash)

    def draw_labels(self, pen: Pen, view: AnyView, clock: float) -> None:
        for label in (it for it in self.drawn.values() if FIRE in it.ship.faults):
            for flame in range(3):
                at = toward(label.at, 120 * flame + 40, label.span * 0.14)
                flare = 0.65 + 0.3 * math.sin(clock * 9 + flame * 2.1)
                pen.glow(at, label.span * 0.3, theme.FIRE, flare)
        draw_labels(pen, self.camera(), list(self.drawn.values()), self.console.panels)

    def flickers(self, view: AnyView) -> bool:
        return any(it.at and FIRE in it.faults for it in view.pieces.values())

    def _berths(self, view: AnyView) -> dict[PieceId, Berth]:
        camera = self.camera()
        return self._moored(view, camera.zoom, camera.scale)

    def _moor(self, view: AnyView, zoom: int, scale: float) -> dict[PieceId, Berth]:
        ships = (it for it in view.pieces.values() if it.at)
        moorings = (Mooring(it.id, self.leader(view, it).hex, self.size(it)) for it in ships)
        return berths(tuple(moorings), self.camera().ship_span, zoom / scale)

    def _berth_now(self, view: AnyView, ship: PieceId) -> Berth | None:
        berth = self._berths(view).get(ship)
        for playing in self.playing:
            if berth and isinstance(playing.effect, effects.Reberthing):
                berth = playing.effect.applied(ship, berth, playing.t)
        return berth

    def _flying(self, view: AnyView, ship: PieceId) -> tuple[effects.Flight, float] | None:
        """The flight that it is on, its own or its leader's, and how far that has got."""
        leader = self.leader(view, view.pieces[ship])
        for playing in reversed(self.playing):
            if isinstance(playing.effect, effects.Flight) and playing.effect.piece == leader.id:
                return playing.effect, playing.t
        return None

    def _span(self, view: AnyView, ship: Ship) -> float:
        berth = self._berth_now(view, ship.id)
        return berth.span if berth else 2 * self.radius(ship)

    def states(self, view: AnyView, ship: Ship) -> list[Badge]:
        """The badges on a ship's label."""
        slowed = (ship.adf, ship.mr) != (ship.profile.adf, ship.profile.mr)
        shown = (
            (BURNING, FIRE in ship.faults),
            (FAULTY, slowed or bool(set(ship.faults) - {FIRE})),
            (MASKED, is_screened(ship)),
            (EVADING, ship.evading),
        )
        return [badge for badge, applies in shown if applies]

    def _picture(self, ship: Ship, ghost: bool, pen: Pen) -> pygame.Surface:
        colour, pixels = self.team(ship.seat).colour, pen.px(2 * self.radius(ship))
        return sprites.ship(ship.art, colour, pixels, heading(ship.facing), ghost)
