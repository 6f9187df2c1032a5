"""The vessels and their marks, and the race to 16 points."""

from collections.abc import Sequence
from functools import partial
from math import dist

from pygame import FRect

from game.board.lines import step as toward
from game.board.shapes import outline
from game.engine.actions import Choose
from game.engine.events import Event
from game.engine.records import Point, Seat, TerrainId
from game.engine.state import AnyView
from game.engine.terrain import Terrain
from game.rules.alkemy.alchemy import COMPONENT
from game.scenarios.market.components import AskComponent, ChooseSide
from game.scenarios.market.deployment import AskDeploy
from game.scenarios.market.facts import VESSEL, Site
from game.scenarios.market.scenery import AskScenery, AskVessel
from game.scenarios.market.sides import zones
from game.scenarios.market.vessels import Balm, Latch, Splash, completion_rule, ring
from game.scenarios.market.victory import TO_WIN
from game.ui.board.effects import Effect
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.kit.art import ghostly
from game.ui.kit.canvas import Canvas
from game.ui.scenes.alkemy.scene import AlkemyScene
from game.ui.scenes.base import Badge
from game.ui.scenes.dials import Dial, dial, member_dial
from game.ui.scenes.market import setup, vessels
from game.ui.scenes.market.orders import RaidTool
from game.ui.scenes.market.track import draw_track
from game.ui.scenes.market.vessels import SplashRing
from game.ui.scenes.placing import RegionTool
from game.ui.scenes.tool import Desk, Tool

VESSEL_SCALE = 1.25
"""A vessel is drawn side-on, so it stands taller than its marker is wide."""
_STRIDE = 6
"""About how far a miniature comes on in one activation, in inches."""


class MarketScene(AlkemyScene):
    news = ("market.score",)
    icon = "vase"
    teams = vessels.TEAMS
    track_height = 56.0
    markers = (COMPONENT, VESSEL)
    orders = RaidTool

    def goals(self, view: AnyView, own: Sequence[Point]) -> list[Point]:
        return [it.at for it in view.terrain.values() if it.kind == VESSEL]

    def close_up(self, view: AnyView, seat: Seat) -> list[Point]:
        """Also where the enemies yet to act will come to, since the sides take turns too quickly
        for the camera to go to and fro."""
        if not (points := super().close_up(view, seat)):
            return []
        enemies = (it for it in view.pieces.values() if it.seat != seat and not it.activated)
        return points + [_coming_to(it.at, points) for it in enemies if it.at]

    def draw_marker(self, pen: Pen, view: AnyView, marker: Terrain) -> None:
        """A vessel that can still be worked glows."""
        if marker.kind != VESSEL:
            super().draw_marker(pen, view, marker)
            return
        site, zoom = view.facts.site(marker.id), pen.camera.zoom * VESSEL_SCALE
        spent = site.closed and not site.marks
        pen.glow(marker.at, 1.9, "#05030A" if spent else "#FFE2A8", 0.75)
        pen.glow((marker.at[0] + 0.1, marker.at[1] + 0.3), 1.1, "#05030A", 0.9)
        if picture := self.marker_picture(marker.art, marker.look, marker.size, zoom):
            pen.sprite(ghostly(picture, 0.55) if spent else picture, marker.at)

    def draw_labels(self, pen: Pen, view: AnyView, clock: float) -> None:
        for step in view.steps:
            if isinstance(step, Splash):
                self._ring(view, step.vessel, view.pieces[step.piece].seat).draw(pen, 1)
        miniatures = self.of_interest(view)
        for vessel in (it for it in view.terrain.values() if it.kind == VESSEL):
            badges = vessels.badges_at(vessel.at, view.facts.site(vessel.id), miniatures)
            vessels.draw_marks(pen, vessel.at, badges, miniatures)
        super().draw_labels(pen, view, clock)

    def legend(self, view: AnyView) -> list[Badge]:
        miniatures = self.of_interest(view)
        marks = (
            badge
            for it in view.terrain.values()
            if it.kind == VESSEL
            for badge in vessels.badges_at(it.at, view.facts.site(it.id), miniatures)
        )
        return [*dict.fromkeys(marks), *super().legend(view)]

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        if not thing:
            return [
                dial(
                    f"{side.capitalize()} VP",
                    ("facts", side, "banked"),
                    view.facts.tally(seat).banked,
                    range(TO_WIN),
                )
                for seat, side in enumerate(("attacker", "defender"))
            ]
        if thing in view.terrain and view.terrain[thing].kind == "vessel":
            site, keys = view.facts.sites.get(thing, Site()), ("facts", "sites", thing)
            return [
                member_dial("Attacker's mark", (*keys, "marks"), site.marks, 0),
                member_dial("Defender's mark", (*keys, "marks"), site.marks, 1),
                dial("Closed this turn", (*keys, "closed"), site.closed, (False, True)),
            ]
        return super().dials(view, thing)

    def draw_tracks(self, canvas: Canvas, area: FRect, view: AnyView) -> None:
        canvas.fill(FRect(area.centerx, area.top + 12, 1, area.height - 24), theme.LINE)
        for seat, side in enumerate(view.setup.sides):
            half = FRect(area.left + seat * area.width / 2, area.top, area.width / 2, area.height)
            draw_track(canvas, half, side.name, self.team(seat), view.facts.tally(seat))

    def effect(self, event: Event, before: AnyView, after: AnyView) -> Effect | None:
        """Time is left to see who is in the ring, and to read the score."""
        if event.rule in (Latch.rule, Balm.rule) and event.target in after.terrain:
            splash = self._ring(after, event.target, after.pieces[event.piece].seat)
            splash.splashes, splash.length = bool(event.roll), 0.9
            splash.sound = "cloth" if event.roll else ""
            return splash
        if event.rule in map(completion_rule, range(2)) or event.rule == "market.score":
            return Effect(length=0.7, sound="chime")
        return super().effect(event, before, after)

    def tool(self, desk: Desk) -> Tool:
        match desk.view.steps[-1]:
            case AskScenery():
                return setup.SceneryTool(desk, self)
            case AskVessel() | AskComponent() as step:
                return setup.MarkerTool(desk, step.line(self.engine.scenario.referee(desk.state)))
            case ChooseSide():
                sides = zones(self.setup.layout)
                return RegionTool(desk, {Choose(it.id): outline(it) for it in sides})
            case AskDeploy():
                return setup.DeployTool(desk, self)
        return super().tool(desk)

    def _ring(self, view: AnyView, key: TerrainId, seat: Seat) -> SplashRing:
        battle, vessel = self.referee(view), view.terrain[key]
        return SplashRing(vessel.at, seat, ring(battle, vessel))


def _coming_to(start: Point, places: Sequence[Point]) -> Point:
    """A stride toward the nearest of these places."""
    nearest = min(places, key=partial(dist, start))
    return toward(start, nearest, min(_STRIDE, dist(start, nearest)))
