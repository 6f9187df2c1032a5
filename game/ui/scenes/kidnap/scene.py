"""Tents, and what each side may see of them; the captive."""

from collections.abc import Sequence
from typing import Any

import shapely

from game.board.measure import contains
from game.engine.actions import Action, Choose, Decision, Done
from game.engine.records import Point
from game.engine.state import AnyState, AnyView
from game.engine.terrain import Terrain
from game.rules.mordheim.phases import MovementPhase, ShootingPhase
from game.rules.mordheim.setup import Deploy
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import CUT, FIRE, WOUNDS, CutCanvas
from game.scenarios.kidnap.doorway import OfferDrag
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, VICTIM
from game.scenarios.kidnap.setup import EDGES, ChooseEdge, HideVictim, camp_area, edge_area
from game.scenarios.kidnap.tents import OPENING, floor, is_closed, openings
from game.scenarios.kidnap.victim import REACH
from game.ui.board.bakery import veiled
from game.ui.board.pen import Pen
from game.ui.kit import theme
from game.ui.scenes.base import Badge
from game.ui.scenes.dials import Dial, dial, member_dial, named
from game.ui.scenes.kidnap.cutting import CutTool
from game.ui.scenes.kidnap.dragging import DragTool
from game.ui.scenes.kidnap.searching import DOORWAY, GuardTool, SearchTool, eye_of, unsearched
from game.ui.scenes.kidnap.torching import TorchTool, only_own_tents
from game.ui.scenes.marks import clear_spot, corners, draw_name
from game.ui.scenes.mordheim.nerve import draw_nerve
from game.ui.scenes.mordheim.scene import MordheimScene, draw_flames
from game.ui.scenes.placing import RegionTool
from game.ui.scenes.tool import Desk, Tool

INDOORS = Badge("tent", "#C9D6EA", "Inside a closed tent")


class KidnapScene(MordheimScene):
    icon = "captive"
    news = (*MordheimScene.news, "tent.collapse")
    feats = (FIRE,)
    routine = {CUT: "Leave the tents alone"}
    settable = (*MordheimScene.settable, "tangled")
    states = MordheimScene.states | {
        "unseen": (Badge("eye-off", "#C9D6EA", "Unseen by the attacker"), ""),
        "tangled": (Badge("net", theme.FIRE, "Tangled"), "Half Weapon Skill"),
        "bound": (Badge("lock", theme.GOLD, "Bound"), "Free if a raider is nearest, in 2″"),
        "held": (Badge("lock", theme.GOLD, "Held"), "Free if a raider is nearest, in 2″"),
    }

    def states_of(self, warrior: Warrior) -> list[str]:
        return super().states_of(warrior) + (["unseen"] if warrior.secret and warrior.at else [])

    def badges(self, view: AnyView, piece: Any) -> Sequence[Badge]:
        """One who is drawn over a closed canopy would otherwise seem to stand on it."""
        badges = super().badges(view, piece)
        if piece.at and not piece.secret:
            closed = filter(is_closed, view.terrain.values())
            if any(contains(floor(it), piece.at) for it in closed):
                return [*badges, INDOORS]
        return badges

    def caution(self, target: Warrior) -> str:
        return f"If {target.name} dies, the game ends in a draw." if target.id == VICTIM else ""

    def legend(self, view: AnyView) -> list[Badge]:
        searching = view.viewer == view.seat == ATTACKER and view.phase == "movement"
        return super().legend(view) + ([DOORWAY] if searching and unsearched(view) else [])

    def of_interest(self, view: AnyView) -> list[Point]:
        """Never anything secret, since the next player inherits the camera."""
        seen = [it.at for it in view.pieces.values() if it.at and not it.secret]
        tents = [it.at for it in view.terrain.values() if it.kind == "tent"]
        return seen + tents or list(corners(camp_area(view.setup.layout)))

    def draw_ground(self, pen: Pen, view: AnyView) -> None:
        """Whoever knows what the closed tents hold sees through their canopies."""
        knows = view.viewer == DEFENDER or view.outcome is not None
        knows |= any(it.secret and it.at for it in view.pieces.values())
        sheer = [
            it for it in view.terrain.values() if knows and is_closed(it) and not _hiding(view)
        ]
        self.scenery.draw(pen, view.terrain | {it.id: veiled(it, "open") for it in sheer})
        for tent in (
            it for it in view.terrain.values() if it.kind == "tent" and it.look != "collapsed"
        ):
            for hole in openings(tent)[1:]:
                rip = [hole.spot(0.12 * (-1) ** n, OPENING * (n / 6 - 0.5)) for n in range(7)]
                pen.line([rip[0], rip[-1]], "#2A1608", 0.22 * pen.camera.zoom / pen.canvas.scale)
                pen.line(rip, theme.TEXT, 1.5)

    def flickers(self, view: AnyView) -> bool:
        return bool(view.facts.burning) or super().flickers(view)

    def draw_labels(self, pen: Pen, view: AnyView, clock: float) -> None:
        super().draw_labels(pen, view, clock)
        self._draw_nerves(pen, view)
        captive, her_place = view.pieces.get(VICTIM), self.position(view, VICTIM)
        if captive is not None and her_place:
            pen.ring(her_place, captive.radius + REACH, "#FFE9A8B0", 1.5, dash=5)
        taken = [it.at for it in view.pieces.values() if it.at]
        taken += [eye_of(it) for it in unsearched(view)]
        for tent in (it for it in view.terrain.values() if it.kind == "tent"):
            below = clear_spot(tent.at, 1.6 if tent.id in view.facts.burning else 1.0, taken)
            if tent.id in view.facts.burning:
                draw_flames(pen, tent.at, 1.3, clock)
            if tent.look == "collapsed":
                pen.pill(below, _under(view, tent))
            elif lost := view.facts.damage.get(tent.id):
                pen.pill(below, f"{WOUNDS - lost} of {WOUNDS}", icon="tent")
            else:
                continue
            taken.append(below)
        if captive is not None and her_place:
            state = "held" if captive.has("held") else "bound"
            words = f"Captive · {'free' if captive.seat == ATTACKER else state}"
            draw_name(pen, her_place, captive.radius, words, (theme.GOLD, theme.PLATE), taken)

    def _draw_nerves(self, pen: Pen, view: AnyView) -> None:
        """From the first loss on, since most battles end in a rout."""
        if view.outcome is None and any(it.fate for it in view.pieces.values() if it.id != VICTIM):
            battle = self.referee(view)
            for seat in battle.seats:
                draw_nerve(pen, battle, seat, self.team(seat))

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        if (tent := view.terrain.get(thing)) is not None and tent.kind == "tent":
            looks = {"Closed": "", "Open": "open", "Collapsed": "collapsed"}
            return [
                dial("Canopy", ("terrain", thing, "look"), tent.look, looks),
                dial(
                    "Wounds lost",
                    ("facts", "damage", thing),
                    view.facts.damage.get(thing, 0),
                    range(WOUNDS),
                ),
                member_dial("Burning", ("facts", "burning"), view.facts.burning, thing),
            ]
        if thing != VICTIM:
            return super().dials(view, thing)
        bound = {"seat": None, "conditions": ["bound"]}
        states = {"No": bound, "Yes": {"seat": ATTACKER, "conditions": []}}
        free = Dial(
            "Free",
            named(view.pieces[thing].seat == ATTACKER),
            {name: {"pieces": {thing: it}} for name, it in states.items()},
        )
        return [free, *super().dials(view, thing)]

    def standing_answer(self, state: AnyState, decision: Decision) -> Action | None:
        spares = (DEFENDER, CUT) in self.standing.given
        if spares and only_own_tents(self.engine.scenario.referee(state), decision):
            return Done()
        return super().standing_answer(state, decision)

    def tool(self, desk: Desk) -> Tool:
        view = desk.view
        regions: dict[Action, shapely.geometry.base.BaseGeometry]
        match view.steps[-1]:
            case HideVictim():
                tents = (it for it in view.terrain.values() if it.kind == "tent")
                regions = {Choose(it.id): floor(it).outline for it in tents}
                return RegionTool(desk, regions)
            case ChooseEdge():
                regions = {
                    Choose(it): shapely.box(*edge_area(view.setup.layout, it)) for it in EDGES
                }
                return RegionTool(desk, regions)
            case OfferDrag():
                return DragTool(desk)
            case CutCanvas():
                return CutTool(desk, self.standing)
            case MovementPhase() if view.seat == ATTACKER:
                return SearchTool(desk, self)
            case MovementPhase():
                return GuardTool(desk, self)
            case ShootingPhase():
                return TorchTool(desk, self)
        return super().tool(desk)


def _hiding(view: AnyView) -> bool:
    """Whether the tents are being pitched or picked, which is done by their colours."""
    deploying = any(isinstance(it, Deploy) for it in view.steps[-1:])
    return view.turn == 0 and not (deploying and any(it.at for it in view.pieces.values()))


def _under(view: AnyView, wreck: Terrain) -> str:
    trapped = [piece for piece, key in view.facts.trapped.items() if key == wreck.id]
    if VICTIM not in trapped:
        return f"{len(trapped)} trapped" if trapped else "Collapsed"
    return f"Captive and {len(trapped) - 1} more trapped" if trapped[1:] else "Captive trapped"
