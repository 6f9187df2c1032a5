"""The scene that Knight Hawks' scenarios share: ships' cards, animations and tools."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from game.engine.actions import Action
from game.engine.events import Event
from game.engine.records import Point
from game.engine.state import AnyView
from game.rules.knight_hawks.attacks import Incoming, Interception
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, MOVEMENT, OFFENSIVE_FIRE, REPAIR
from game.rules.knight_hawks.combat import DeclareFire
from game.rules.knight_hawks.movement import Movement
from game.rules.knight_hawks.repair import PlanRepairs, is_repair_turn
from game.rules.knight_hawks.ships import Ship
from game.ui.board.effects import Burst, Effect, Vanish
from game.ui.kit import theme
from game.ui.panels.card import PieceCard
from game.ui.scenes.base import Badge
from game.ui.scenes.dials import Dial
from game.ui.scenes.knight_hawks import effects, sprites
from game.ui.scenes.knight_hawks.card import ship_card
from game.ui.scenes.knight_hawks.chart import ChartScene
from game.ui.scenes.knight_hawks.console import STANDING_ORDERS, SpaceTool
from game.ui.scenes.knight_hawks.defence import Intercepting, UnderFire
from game.ui.scenes.knight_hawks.dials import ship_dials
from game.ui.scenes.knight_hawks.formalities import only_answer
from game.ui.scenes.knight_hawks.geometry import centre, heading, toward
from game.ui.scenes.knight_hawks.gunnery import Gunnery
from game.ui.scenes.knight_hawks.plotting import Plotting
from game.ui.scenes.knight_hawks.repairs import Repairs
from game.ui.scenes.tool import Desk, Tool

SPEED = Badge("chevrons", theme.GOLD, "Speed in hexes")
_BURSTS = {
    "wound": ("#FF6A3A", "blow"),
    "fire": (theme.FIRE, "cloth"),
    "heal": (theme.GOOD, "chime"),
    "intercept": (effects.MASK, "shot"),
}


class SpaceScene(ChartScene):
    felt = "#22385C"
    largest_die = 100
    routine = STANDING_ORDERS
    losses = ("hawks.hull", "hawks.stress", "hawks.off-map")
    lone_rolls: Sequence[str] = ("hawks.stress", "hawks.repair", "hawks.to-hit")
    plotting = Plotting
    gunnery = Gunnery

    # Ships

    def portrait(self, piece: Ship, radius: int) -> pygame.Surface:
        return sprites.ship(piece.art, self.team(piece.seat).colour, round(radius * 4))

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        return ship_dials(view.pieces[thing]) if thing in view.pieces else []

    def badges(self, view: AnyView, piece: Ship) -> Sequence[Badge]:
        return SPEED, *self.states(view, piece)

    def card(self, view: AnyView, piece: Ship) -> PieceCard:
        side = "" if piece.seat is None else self.setup.sides[piece.seat].name
        return ship_card(piece, side, partial(self.portrait, piece))

    def name_of(self, piece: Ship) -> str:
        return piece.full_name

    def names(self, view: AnyView) -> list[str]:
        return list(view.pieces)

    def phases(self, view: AnyView) -> tuple[Mapping[str, str], str]:
        if view.phase not in (MOVEMENT, DEFENSIVE_FIRE, OFFENSIVE_FIRE, REPAIR):
            return super().phases(view)
        labels = {}
        for seat, side in enumerate(self.setup.sides):
            ending = "" if side.role.endswith("s") else "s"
            labels[f"move {seat}"] = f"{side.role} move{ending}"
            labels[f"fire {seat}"] = f"{side.role} fire{ending}"
        if is_repair_turn(view.turn):
            labels[REPAIR] = "Repairs"
        now = f"{'move' if view.phase == MOVEMENT else 'fire'} {view.seat}"
        if view.phase == DEFENSIVE_FIRE:
            labels[now] = "Defensive fire"
        return labels, REPAIR if view.phase == REPAIR else now

    # Animation

    def effect(self, event: Event, before: AnyView, after: AnyView) -> Effect | None:
        ship = after.pieces.get(event.piece)
        at = self.locate(after, event.piece) or self.locate(before, event.piece)
        if ship is None or at is None:
            return None
        span = self.camera().ship_span
        if len(event.path) > 1:
            return self._flight(event, ship) if self.leader(after, ship) is ship else None
        if event.removed:
            picture = partial(self._picture, ship, False)
            if event.cue == "blast":
                return effects.Explosion(at, span * 1.4, picture, length=1.1, sound="blast")
            return Vanish(at, picture, -0.6, toward((0, 0), heading(ship.facing), 3), length=0.7)
        if event.cue in ("beam", "rocket", "torpedo"):
            return self._salvo(event, at, after)
        if event.cue == "screen":
            return effects.Ripple(at, span, effects.MASK, length=0.8, sound="cloth")
        if event.cue in _BURSTS:
            colour, sound = _BURSTS[event.cue]
            return Burst(at, span * 0.8, colour, length=0.45, sound=sound)
        return None

    def making_room(
        self, event: Event, before: AnyView, after: AnyView, effect: Effect | None
    ) -> Effect | None:
        """A wreck keeps its berth until it has burnt out."""
        old, new = self._berths(before), self._berths(after)
        changes = {key: (old[key], it) for key, it in new.items() if old.get(key, it) != it}
        length, delay = effect.length if effect else 0.3, 0.7 if event.removed else 0
        return effects.Reberthing(changes, delay, length=length) if changes else None

    def _flight(self, event: Event, ship: Ship) -> Effect:
        path = tuple(map(self.on_board, event.path))
        length = min(1.1, 0.35 + 0.05 * len(path))
        return effects.Flight(path, heading(ship.facing), piece=ship.id, length=length)

    def _salvo(self, event: Event, start: Point, view: AnyView) -> Effect:
        target, caught = view.pieces[event.target], view.facts.aimed_at
        end, passing = self.locate(view, target.id) or start, None
        if caught not in (None, target.at):
            end, passing = centre(caught), partial(self._picture, target, True)
        hits = bool(event.roll)
        if event.cue == "beam":
            colour = theme.lighter(self.team(event.seat).colour, 0.2)
            return effects.Beam(start, end, hits, colour, passing, length=0.55, sound="laser")
        colour, size = ("#B9F0FF", 0.36) if event.cue == "torpedo" else ("#FFB35A", 0.24)
        return effects.Rocket(start, end, hits, colour, passing, size, length=0.8, sound="shot")

    # Input

    def tool(self, desk: Desk) -> Tool:
        match desk.view.steps[-1]:
            case Movement():
                return self.plotting(desk, self.console)
            case DeclareFire():
                return self.gunnery(desk, self.console)
            case PlanRepairs():
                return Repairs(desk, self.console)
            case Interception() as incoming:
                return Intercepting(desk, self.console, incoming)
            case Incoming() as incoming:
                return UnderFire(desk, self.console, incoming)
        return SpaceTool(desk, self.console)

    def standing_order(self, desk: Desk) -> Action | None:
        foregone, self.console.foregone = self.console.foregone, None
        if any(it.action == foregone for it in desk.decision.options):
            return foregone
        return super().standing_order(desk) or only_answer(self.engine.scenario.referee(desk.state))
