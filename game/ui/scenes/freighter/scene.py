"""The freighter, the ships grappled to it, and each side's way out."""

import math

from msgspec.structs import replace
from pygame import FRect

from game.board.hexes import distance
from game.engine.dice import D10, D100
from game.engine.events import Event
from game.engine.state import AnyView
from game.engine.wording import percent
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import FREIGHTER, PIRATES, UPF, centre_hex, edge_columns
from game.scenarios.freighter.deployment import Deploy
from game.scenarios.freighter.grapple import boarding_test, shake_off_test
from game.scenarios.freighter.spy import LastChance
from game.ui.board.effects import Effect
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.panels.card import PieceCard
from game.ui.scenes.base import Badge
from game.ui.scenes.dials import Dial, dial, field_dial, member_dial
from game.ui.scenes.freighter.caution import CarefulGunnery, LastCall
from game.ui.scenes.freighter.matching import Matching
from game.ui.scenes.freighter.placing import Placing
from game.ui.scenes.freighter.track import draw_track
from game.ui.scenes.knight_hawks.effects import Cables, Ripple, draw_cables
from game.ui.scenes.knight_hawks.geometry import centre
from game.ui.scenes.knight_hawks.labels import draw_note
from game.ui.scenes.knight_hawks.scene import SpaceScene
from game.ui.scenes.tool import Desk, Tool

DOCKED = Badge("link", theme.GOLD, "Grappled")
SHAKEN = Badge("cross", theme.BAD, "Shaken off: cannot grapple")
PRIZE = Badge("crown", theme.GOLD, "The freighter")
_ELBOW_ROOM = 2
"""A ship within so many hexes of the centre would lie over its name."""


class FreighterScene(SpaceScene):
    icon = "flag"
    decisive = ("freighter.spy",)
    teams = (theme.TEAMS[1], theme.TEAMS[0])
    track_height = 56
    lone_rolls = (*SpaceScene.lone_rolls, "freighter.spy", "freighter.board", "freighter.shake-off")
    plotting = Matching
    gunnery = CarefulGunnery

    def leader(self, view: AnyView, ship: Ship) -> Ship:
        freighter: Ship = view.pieces[view.facts.freighter]
        return freighter if ship.id in view.facts.docked and freighter.at else ship

    def size(self, ship: Ship) -> float:
        return 1.3 if ship.role == FREIGHTER else super().size(ship)

    def states(self, view: AnyView, ship: Ship) -> list[Badge]:
        own = (
            (PRIZE, ship.id == view.facts.freighter),
            (DOCKED, ship.id in view.facts.docked),
            (SHAKEN, ship.id in view.facts.shaken_off),
        )
        return [badge for badge, applies in own if applies] + super().states(view, ship)

    def draw_ground(self, pen: Pen, view: AnyView) -> None:
        """The marked hex is named, or it would pass for a goal."""
        super().draw_ground(pen, view)
        marked = centre_hex(self.setup.layout)
        if all(distance(it.at, marked) > _ELBOW_ROOM for it in view.pieces.values() if it.at):
            x, y = centre(marked)
            left, top = pen.camera.to_layout((x, y + 0.6))
            pen.canvas.text("Centre", (left, top + 8), theme.DETAIL, theme.MUTED, CENTRE)

    def draw_labels(self, pen: Pen, view: AnyView, clock: float) -> None:
        freighter = self.drawn.get(view.facts.freighter)
        riders = [self.drawn[it] for it in view.facts.docked if it in self.drawn]
        if freighter is not None:
            for rider in riders:
                draw_cables(pen, rider.at, freighter.at, rider.team.colour)
        super().draw_labels(pen, view, clock)
        self._draw_ways_out(pen, view)
        if freighter is None:
            return
        boarders = [it.ship for it in riders if it.ship.seat != freighter.ship.seat]
        if boarders:
            names = ", ".join(it.id for it in boarders)
            chance = 1 - math.prod(1 - boarding_test(it).chance(D100) for it in boarders)
            words = f"Grappled by {names} · {percent(chance)} a turn to seize"
            draw_note(pen, self.camera(), freighter.at, words, icon="link")

    def card(self, view: AnyView, piece: Ship) -> PieceCard:
        card = super().card(view, piece)
        if piece.id != view.facts.freighter or piece.at is None:
            return card
        shaken = percent(shake_off_test(piece).chance(D10))
        return replace(card, subtitle=f"Freighter · {shaken} a turn to shake off a boarder")

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        facts, sides = view.facts, {it.name: seat for seat, it in enumerate(view.setup.sides)}
        if not thing:
            return [dial("Spy called", ("facts", "spy_called"), facts.spy_called, (False, True))]
        if thing == facts.freighter:
            own = field_dial("Held by", view.pieces[thing], "seat", sides)
        else:
            own = member_dial("Grappled", ("facts", "docked"), facts.docked, thing)
        return [own, *super().dials(view, thing)]

    def draw_tracks(self, canvas: Canvas, area: FRect, view: AnyView) -> None:
        draw_track(canvas, area, view, self.team(PIRATES).colour, self.team(UPF).colour)

    def effect(self, event: Event, before: AnyView, after: AnyView) -> Effect | None:
        start, end = self.locate(after, event.piece), self.locate(after, event.target)
        colour = self.team(event.seat).colour
        if event.cue in ("grapple", "release") and start and end:
            return Cables(start, end, colour, event.cue == "release", length=0.8, sound="blow")
        if event.cue == "capture" and start:
            return Ripple(start, 2.5 * self.camera().ship_span, colour, length=1.2, sound="chime")
        return super().effect(event, before, after)

    def tool(self, desk: Desk) -> Tool:
        if isinstance(desk.view.steps[-1], Deploy):
            return Placing(desk, self.console)
        if isinstance(desk.view.steps[-1], LastChance):
            return LastCall(desk, self.console)
        return super().tool(desk)

    def _draw_ways_out(self, pen: Pen, view: AnyView) -> None:
        camera = self.camera()
        y = min(max(camera.to_board((0, camera.open_area.top + 4))[1], 1), camera.size[1] - 1)
        for seat, side in enumerate(self.setup.sides):
            column = edge_columns(self.setup.layout, 1 - seat)[0]
            ink = theme.lighter(self.team(seat).colour, 0.3)
            words = f"Way out for the {side.role}"
            draw_note(pen, camera, (column + 0.75, y), words, ink, "flag", pointing=False)
