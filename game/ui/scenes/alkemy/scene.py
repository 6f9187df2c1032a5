"""The scene that Alkemy's scenarios share."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import pygame
from msgspec.structs import replace

from game.board.lines import step as toward
from game.engine.actions import Action, Decision
from game.engine.dice import Dice, Roll
from game.engine.events import Event
from game.engine.records import PieceId, Point, Seat
from game.engine.state import AnyView
from game.engine.terrain import Terrain
from game.engine.wording import signed
from game.rules.alkemy import charges
from game.rules.alkemy.activation import Act
from game.rules.alkemy.alchemy import COMPONENT
from game.rules.alkemy.authority import Commanded
from game.rules.alkemy.casting import Improve
from game.rules.alkemy.combat import ChooseCard, Play
from game.rules.alkemy.escapes import Dodge
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.rolls import Rolling
from game.rules.alkemy.shooting import Volley
from game.rules.alkemy.turn import Go
from game.ui.board import effects
from game.ui.board.effects import Effect
from game.ui.board.pen import Pen
from game.ui.kit import theme, tokens
from game.ui.panels.card import PieceCard
from game.ui.scenes.alkemy import choices, states
from game.ui.scenes.alkemy.adjutant import ROUTINE, Adjutant
from game.ui.scenes.alkemy.card import card_of
from game.ui.scenes.alkemy.combat_cards import Hand, Showdown
from game.ui.scenes.alkemy.dials import miniature_dials
from game.ui.scenes.alkemy.dice import PAINTS, die
from game.ui.scenes.alkemy.orders import OrdersTool
from game.ui.scenes.alkemy.picking import CardTool
from game.ui.scenes.base import IN_COMBAT, Badge, Scene
from game.ui.scenes.dials import Dial
from game.ui.scenes.tool import Desk, Tool


class LifeChange(effects.Burst):
    """A wound or a healing, with the boxes lost or regained rising from it."""

    boxes: int = 0

    def draw(self, pen: Pen, t: float) -> None:
        super().draw(pen, min(1, 1.6 * t))
        ink = theme.GOOD if self.boxes > 0 else theme.BAD
        pen.pill(self.at, signed(self.boxes), ink, icon="heart", below=-28 - 14 * t)


class AlkemyScene(Scene):
    markers: Sequence[str] = (COMPONENT,)
    """The kinds of terrain that are drawn above the light map, so that they stand out."""
    orders: type[OrdersTool] = OrdersTool
    adds_to_dice = True
    charges = (charges.RULE,)
    losses = ("alkemy.damage",)
    routine = ROUTINE

    # The board

    def draw_ground(self, pen: Pen, view: AnyView) -> None:
        scenery = {key: it for key, it in view.terrain.items() if it.kind not in self.markers}
        self.scenery.draw(pen, scenery)
        for miniature in _standing(view):
            for aura in filter(None, (miniature.prayer, miniature.premonition)):
                states.draw_aura(
                    pen, replace(miniature, at=self.position(view, miniature.id)), aura
                )
        for marker in (it for it in view.terrain.values() if it.kind in self.markers):
            self.draw_marker(pen, view, marker)

    def draw_marker(self, pen: Pen, view: AnyView, marker: Terrain) -> None:
        pen.glow((marker.at[0] + 0.1, marker.at[1] + 0.2), 1.1, "#05030A", 0.9)
        if picture := self.marker_picture(marker.art, marker.look, marker.size, pen.camera.zoom):
            pen.sprite(picture, marker.at)

    @cached_property
    def marker_picture(self) -> Callable[[str, str, Point, float], pygame.Surface | None]:
        @lru_cache(maxsize=32)
        def picture(art: str, look: str, size: Point, zoom: float) -> pygame.Surface | None:
            return self.scenery.sprite(
                Terrain("", "", "", (0, 0), art=art, size=size, look=look), zoom
            )

        return picture

    def draw_pieces(self, pen: Pen, view: AnyView, places: dict[PieceId, Point]) -> None:
        """The vitals come last, so that no neighbour's token hides them."""
        super().draw_pieces(pen, view, places)
        for key, at in places.items() if view.turn else ():
            states.draw_vitals(pen, view.pieces[key], at, places.values())

    def draw_labels(self, pen: Pen, view: AnyView, clock: float) -> None:
        self.draw_fights(pen, _fronts(view))
        if showdown := self._showdown(view):
            showdown.draw(pen, 1)

    def legend(self, view: AnyView) -> list[Badge]:
        fighting = any(it.foes for it in _standing(view))
        return super().legend(view) + ([IN_COMBAT] if fighting else [])

    # Pieces and dice

    def portrait(self, piece: Any, radius: int) -> pygame.Surface:
        return tokens.token(self.team(piece.seat), piece.art, radius, piece.down or not piece.life)

    def badges(self, view: AnyView, piece: Any) -> Sequence[Badge]:
        return states.badges_of(piece)

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        return miniature_dials(view.pieces[thing]) if thing in view.pieces else []

    def card(self, view: AnyView, piece: Any) -> PieceCard:
        return card_of(piece, view.setup.sides[piece.seat].name, partial(self.portrait, piece))

    def die(self, kind: Dice, face: int, pixels: int) -> list[pygame.Surface]:
        if kind.style not in PAINTS:
            return super().die(kind, face, pixels)
        return [die(kind.style, face, pixels)]

    def unsettled_roll(self, view: AnyView) -> Event | None:
        step = view.steps[-1] if view.steps else None
        if not (isinstance(step, Rolling) and step.faces):
            return None
        dice = step.throw(self.referee(view)).dice
        words = "Two of these count" if step.keeping else "A die may be re-rolled"
        return Event(
            step.rule, words, view.turn, roll=Roll(dice, step.faces, rerolled=step.rerolled)
        )

    # Animation

    def effect(self, event: Event, before: AnyView, after: AnyView) -> Effect | None:
        if event.cue == "cards":
            return self._showdown(after)
        effect = super().effect(event, before, after)
        if isinstance(effect, effects.Burst) and event.target in after.pieces:
            boxes = after.pieces[event.target].life - before.pieces[event.target].life
            if boxes:
                burst = (effect.at, 0.9, effect.colour)
                return LifeChange(*burst, boxes=boxes, length=0.9, hold=0.5, sound=effect.sound)
        return effect

    def _showdown(self, view: AnyView) -> Showdown | None:
        """The cards that lie face up, if any do."""
        play = next((it for it in view.steps if isinstance(it, Play)), None)
        if play is None:
            return None
        fighters = sorted((view.pieces[it] for it in play.cards), key=lambda it: it.centre)
        hands = [Hand(it.name, self.team(it.seat), it.centre, play.cards[it.id]) for it in fighters]
        return Showdown(hands, length=1.9, hold=0.5, sound="cloth")

    # Input

    @cached_property
    def adjutant(self) -> Adjutant:
        return Adjutant(self.standing)

    @cached_property
    def _by_mouse(self) -> set[Seat]:
        return set()

    def tool(self, desk: Desk) -> Tool:
        match desk.view.steps[-1]:
            case Go() | Act() | Commanded():
                return self.orders(desk, self, self.adjutant)
            case ChooseCard() as step:
                return CardTool(desk, self, step, self._by_mouse)
            case Rolling():
                return choices.DiceTool(desk, self.standing)
            case Volley() if desk.decision.kind == "number":
                return choices.GuessTool(desk)
            case Improve() as step:
                return choices.ImproveTool(desk, self.standing, step)
            case Dodge() as step:
                return choices.DodgeTool(desk, self, step)
        return choices.ChoiceTool(desk, self.standing)

    def standing_order(self, desk: Desk) -> Action | None:
        return self.adjutant.answer(desk)

    def needs_cover(self, decision: Decision) -> bool:
        """A combat card is the only secret, and its tool keeps it without a hand-over."""
        return False


def _standing(view: AnyView) -> Iterator[Miniature]:
    return (it for it in view.pieces.values() if it.at is not None)


def _fronts(view: AnyView) -> Iterator[tuple[Point, Point]]:
    """The facing edges of each two in combat, whose centres Reach may hold far apart."""
    for one in _standing(view):
        for other in (view.pieces[it] for it in one.foes if it > one.id):
            yield (
                toward(one.centre, other.centre, one.radius),
                toward(other.centre, one.centre, other.radius),
            )
