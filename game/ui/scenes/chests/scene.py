"""Chests on the floor and in hand, and the scoreboard."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from math import dist
from typing import Any

import pygame
import shapely
from pygame import FRect

from game.board.lines import between, step
from game.engine.actions import Choose
from game.engine.events import Event
from game.engine.records import PieceId, Point
from game.engine.state import AnyView
from game.resources import ASSETS
from game.rules.mordheim.phases import MovementPhase
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.deploying import ChooseSegment
from game.scenarios.chests.floor import segments
from game.scenarios.chests.pieces import Chest
from game.scenarios.chests.setup import PlaceChest
from game.scenarios.chests.traps import ALIGHT, BLAST, CAUGHT, FIRE, TRAP
from game.ui.board.effects import Burst, Callout, Effect, Fireball, Linger, Together, Vanish
from game.ui.board.pen import Pen
from game.ui.kit import svg, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.latest import keeping_the_latest
from game.ui.panels.card import CardRow, PieceCard
from game.ui.scenes.base import Badge
from game.ui.scenes.chests.hauling import HaulTool
from game.ui.scenes.chests.placing import ChestTool, chest_area
from game.ui.scenes.chests.scoreboard import draw_score
from game.ui.scenes.dials import Dial, field_dial
from game.ui.scenes.mordheim.scene import MordheimScene
from game.ui.scenes.placing import RegionTool
from game.ui.scenes.tool import Desk, Tool

_HELD_SIZE = 0.62
_AHEAD = 9
"""How many inches of the way are in view as a turn opens: a run, and a little more."""
UNTRIED, SAFE = (
    Badge("question", theme.GOLD, "May be trapped"),
    Badge("check", theme.GOOD, "Cannot explode"),
)


@cache
def _chest() -> pygame.Surface:
    return svg.for_blitting(pygame.image.load(ASSETS / "art" / "chest.png"))


@lru_cache(maxsize=16)
def chest_picture(radius: int) -> pygame.Surface:
    picture = _chest()
    return pygame.transform.smoothscale_by(picture, max(2.3 * radius, 4) / picture.width)


def _held_picture(chest: Chest, pen: Pen) -> pygame.Surface:
    return chest_picture(pen.px(chest.radius * _HELD_SIZE))


@keeping_the_latest
def _loads(view: AnyView) -> list[Chest]:
    return [it for it in view.pieces.values() if isinstance(it, Chest) and it.carriers]


_HANDS = (-0.42, 0.46), (0.42, 0.46), (-0.42, -0.46), (0.42, -0.46)
_CLEAR = 0.8


def _in_hand(chest: Chest, view: AnyView, places: Mapping[PieceId, Point]) -> Point | None:
    """Where a lifted chest is drawn: beside its carriers, clear of their emblems. A lone carrier
    holds it away from his neighbours, who would otherwise seem to share it."""
    held = [places[it] for it in chest.carriers if it in places]
    if chest.at is not None or not held:
        return None
    x, y = between(held[0], held[-1], 0.5)
    if len(held) > 1:
        return x, y
    own_x, own_y = own = view.pieces[chest.carriers[0]].at or (x, y)
    near = [it.at for it in view.pieces.values() if it.at and 0 < dist(it.at, own) < 2 * _CLEAR]

    def room(side: Point) -> float:
        return min([_CLEAR, *(dist(it, (own_x + side[0], own_y + side[1])) for it in near)])

    across, down = max(_HANDS, key=room)
    return x + across, y + down


def _at_rest(chest: Chest, view: AnyView) -> Point | None:
    """Where a lifted chest is drawn while nobody moves."""
    return _in_hand(chest, view, {it.id: it.at for it in view.pieces.values() if it.at})


def _load_of_one_gone(carrier: PieceId, before: AnyView, after: AnyView) -> Iterator[Effect]:
    """His chest goes off with him, or hangs there until he is told to drop it."""
    for chest in (it for it in _loads(before) if carrier in it.carriers):
        at, now = _at_rest(chest, before), after.pieces[chest.id]
        if at and not _at_rest(now, after):
            yield (Linger if now.carriers else Vanish)(at, partial(_held_picture, chest))


class ChestsScene(MordheimScene):
    fateful = (*MordheimScene.fateful, FIRE, BLAST, CAUGHT)
    icon = "chest"
    felt = "#4E2630"
    track_height = 54
    settable = (*MordheimScene.settable, ALIGHT)
    states = MordheimScene.states | {
        ALIGHT: (Badge("flame", theme.FIRE, "Alight for a turn"), "Loses one turn")
    }

    def goals(self, view: AnyView, own: Sequence[Point]) -> list[Point]:
        """The way to the nearest chest on the floor, or with none left, to the middle."""
        chests = [it.at for it in view.pieces.values() if isinstance(it, Chest) and it.at]
        places = chests or chest_area(view.setup.layout)
        start, end = min(product(own, places), key=lambda pair: dist(*pair))
        return [end if dist(start, end) < _AHEAD else step(start, end, _AHEAD)]

    def portrait(self, piece: Any, radius: int) -> pygame.Surface:
        return (
            chest_picture(radius) if isinstance(piece, Chest) else super().portrait(piece, radius)
        )

    def badges(self, view: AnyView, piece: Any) -> Sequence[Badge]:
        if isinstance(piece, Chest):
            return [UNTRIED if piece.trap == "untried" else SAFE]
        return super().badges(view, piece)

    def card(self, view: AnyView, piece: Any) -> PieceCard:
        if not isinstance(piece, Chest):
            return super().card(view, piece)
        untried = CardRow("question", "Trap untried", "Explodes on 1 or 2")
        rows = [
            untried
            if piece.trap == "untried"
            else CardRow("check", "Trap spent", "Safe to touch", theme.GOOD),
            CardRow("run", "Heavy", "One walks with it; two can run"),
            CardRow("coin", "Worth 25 GC", "To the winner"),
        ]
        holders = " and ".join(view.pieces[it].name for it in piece.carriers)
        status = (
            "Saved"
            if piece.saved_by is not None
            else f"Held by {holders}"
            if holders
            else "Unclaimed"
        )
        return PieceCard(piece.name, status, partial(self.portrait, piece), (), rows)

    def state_rows(self, view: AnyView, warrior: Warrior) -> list[CardRow]:
        rows = super().state_rows(view, warrior)
        for chest in (it for it in _loads(view) if warrior.id in it.carriers):
            note = "Walks; no charge or shot" if len(chest.carriers) == 1 else "With a partner"
            rows.insert(0, CardRow("chest", "Carries a chest", note))
        return rows

    def piece_at(self, view: AnyView, point: Point, slack: float) -> PieceId | None:
        """A carried chest stands for its carrier."""
        lifted = ((it, _at_rest(it, view)) for it in _loads(view))
        under = (it for it, at in lifted if at and dist(at, point) < it.radius * _HELD_SIZE + slack)
        return super().piece_at(view, point, slack) or next((it.carriers[0] for it in under), None)

    def draw_pieces(self, pen: Pen, view: AnyView, places: dict[str, Point]) -> None:
        """A carried chest goes wherever its carriers are drawn."""
        loads = _loads(view)
        for chest in loads:
            held = [places[it] for it in chest.carriers if it in places]
            if len(hands := [*held, *filter(None, [chest.at])]) > 1:
                pen.line(hands[:1] + hands[:0:-1], theme.GOLD, 3)
        super().draw_pieces(pen, view, places)
        for chest in loads:
            if at := _in_hand(chest, view, places):
                pen.sprite(_held_picture(chest, pen), at)

    def is_alight(self, warrior: Warrior) -> bool:
        return ALIGHT in warrior.conditions or super().is_alight(warrior)

    def draw_tracks(self, canvas: Canvas, area: FRect, view: AnyView) -> None:
        battle = self.referee(view)
        width = (area.width - 5) / len(battle.seats)
        for seat in battle.seats:
            box = FRect(
                round(area.left + 5 + seat * width),
                area.top + 5,
                round(width - 5),
                area.height - 10,
            )
            draw_score(canvas, box, battle, seat, self.team(seat))

    def effect(self, event: Event, before: AnyView, after: AnyView) -> Effect | None:
        effect = super().effect(event, before, after)
        if event.cue == "lift":
            return None
        if event.removed and effect:
            return Together((effect, *_load_of_one_gone(event.piece, before, after)))
        if event.rule == TRAP and event.roll and (at := self.locate(before, event.target)):
            flash = Burst(at, 2.4, "#FF7A1E", 34)
            callout = Callout(at, "Trap!", clearance=1.8)
            return Together((flash, Fireball(at, 2.2), callout), length=1.2, sound="blast")
        if event.cue == "blast" and isinstance(effect, Burst) and event.roll is not None:
            return Callout(effect.at, f"Strength {event.roll.total}", clearance=1.8, length=0.8)
        if event.rule == FIRE and event.roll and (at := self.locate(before, event.piece)):
            return Burst(at, 1.2, theme.FIRE, 16, length=0.6, sound="cloth")
        return effect

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        if not isinstance(chest := view.pieces.get(thing), Chest):
            return super().dials(view, thing)
        sides = enumerate(view.setup.sides)
        saved = {
            side.name: {"pieces": {thing: {"saved_by": seat, "at": None}}} for seat, side in sides
        }
        return [
            field_dial("Trap", chest, "trap", ("untried", "spent")),
            Dial("Saved by", "Nobody", {"Nobody": {}, **saved}),
        ]

    def tool(self, desk: Desk) -> Tool:
        match desk.view.steps[-1]:
            case MovementPhase():
                return HaulTool(desk, self)
            case PlaceChest():
                return ChestTool(desk, self)
            case ChooseSegment():
                areas = segments(desk.view.setup.layout).items()
                offered = [it.action for it in desk.decision.options]
                return RegionTool(
                    desk,
                    {
                        Choose(name): shapely.box(*it)
                        for name, it in areas
                        if Choose(name) in offered
                    },
                )
        return super().tool(desk)
