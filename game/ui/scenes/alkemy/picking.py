"""Choosing a combat card. At a shared screen, nothing shown depends on which one is taken."""

from collections.abc import Sequence
from functools import partial
from secrets import randbelow

from pygame import FRect

from game.engine.actions import Choose
from game.engine.records import PieceId, Seat
from game.rules.alkemy import blows, odds
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.blows import CARDS, CombatCard
from game.rules.alkemy.combat import ChooseCard
from game.rules.alkemy.forecast import forecast
from game.ui.board.pen import Pen
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas
from game.ui.kit.commands import Command
from game.ui.scenes import marks
from game.ui.scenes.alkemy.choices import open_panel
from game.ui.scenes.alkemy.combat_cards import SIZE, draw_back, draw_face
from game.ui.scenes.base import Scene
from game.ui.scenes.tool import Desk, Tool

PITCH, MARGIN, ROW = SIZE[0] + 8, 150, 16
"""From one card to the next; the room to the left of them; a row of the odds."""


class CardTool(Tool):
    """Watched, a card is taken by its key, or by the mouse once the other player looks away.

    Behind the cover the row starts at a random card, so where the mouse is left tells nothing.
    """

    def __init__(self, desk: Desk, scene: Scene, step: ChooseCard, by_mouse: set[Seat]) -> None:
        """`by_mouse` holds the seats that last asked for the cover, and get it again unasked."""
        super().__init__(desk)
        battle: Battle = desk.engine.scenario.referee(desk.state)
        self.scene, self.step, self.by_mouse = scene, step, by_mouse
        self.own, self.foe = (battle.pieces[it] for it in self.decision.pieces)
        self.held_off = blows.held_off(self.own, self.foe)
        self.hints = {it.action: it.hint for it in self.decision.options}
        self.watched = desk.shared and self.decision.secret
        self.covered = self.made_room = False
        self.row: Sequence[CombatCard] = CARDS
        self.playable = blows.playable(battle, step.exchange, self.own.id)
        self.barred = blows.barred_by(battle, step.exchange, self.own.id)[1]
        theirs = blows.playable(battle, step.exchange, self.foe.id)
        self.theirs = (step.shown,) if step.shown else theirs
        self.odds = {
            (card, against): forecast(battle, step.exchange, self.own.id, card, against)
            for card in self.playable
            for against in self.theirs
        }
        self.select(self.ready())
        if self.watched and self.decision.seat in by_mouse:
            self.cover()

    def ready(self) -> Sequence[PieceId]:
        return self.decision.pieces[:1]

    def prompt(self) -> str:
        if self.covered:
            return "Click a card. The row starts anywhere, so the mouse tells nothing."
        if self.watched:
            return f"{self.decision.prompt} Hide your hand and press a card's number."
        return f"{self.decision.prompt} Under each is the average damage against each reply."

    def commands(self) -> list[Command]:
        if self.covered:
            return [Command("Lift the cover", self.cancel, "Esc")]
        hint = "The other player looks away while you click a card"
        return [Command("Use the mouse", self.cover, "C", hint=hint)] if self.watched else []

    @property
    def overlooked(self) -> bool:
        return self.watched and not self.covered

    def cover(self) -> None:
        start = randbelow(len(CARDS))
        self.covered, self.row = True, (*CARDS[start:], *CARDS[:start])
        self.by_mouse.add(self.decision.seat)

    def cancel(self) -> bool:
        was, self.covered, self.row = self.covered, False, CARDS
        if was:
            self.by_mouse.discard(self.decision.seat)
        return was

    def draw_under(self, pen: Pen) -> None:
        marks.draw_target(pen, self.foe.centre, self.foe.radius)

    def draw_over(self, pen: Pen) -> None:
        canvas, sides = pen.canvas, self.scene.setup.sides
        if self.covered:
            self._draw_cover(pen)
        size = (MARGIN + PITCH * len(CARDS) + 8, 76 + SIZE[1] + ROW * len(self.theirs))
        title = f"{sides[self.own.seat].name}: a card for {self.own.name}"
        fighters = () if self.covered else (self.own.centre, self.foe.centre)
        ink = theme.lighter(self.scene.team(self.own.seat).colour, 0.25)
        area = open_panel(pen, size, fighters, title, ink)
        if not self.made_room:
            self._make_room(pen, area)
        top = area.top + 43
        self._draw_margin(canvas, FRect(area.left + 16, top, MARGIN - 32, SIZE[1]))
        for n, card in enumerate(self.row):
            slot = FRect((area.left + MARGIN + PITCH * n, top), SIZE)
            self._draw_card(canvas, slot, card)
            self._draw_odds(canvas, slot, card)

    def _make_room(self, pen: Pen, panel: FRect) -> None:
        """Slide the fighters out from under the panel, once, so as not to fight the player."""
        self.made_room = True
        across = 2 * pen.px(self.own.radius) / pen.canvas.scale + 36
        one, other = (
            FRect(0, 0, across, across).move_to(center=pen.camera.to_layout(it.centre))
            for it in (self.own, self.foe)
        )
        if (fight := one.union(other)).colliderect(panel):
            at_foot = panel.centery > pen.clear.centery
            by = panel.top - fight.bottom if at_foot else panel.bottom - fight.top
            pen.camera.glide_by((0, by))

    def _draw_cover(self, pen: Pen) -> None:
        canvas, (x, y) = pen.canvas, pen.clear.midtop
        canvas.spot(pen.area)
        canvas.fill(pen.area, theme.FRAME)
        canvas.icon("eye-off", (x, y + 100), 72, self.scene.team(self.foe.seat).colour)
        words = f"{self.scene.setup.sides[self.foe.seat].name}, please look away"
        canvas.text(words, (x, y + 180), theme.HEADING, theme.TEXT, CENTRE, pen.area.width - 140)

    def _draw_margin(self, canvas: Canvas, area: FRect) -> None:
        """The other's card as it lies, and the labels of the odds."""
        slot = FRect(area.topleft, SIZE)
        if self.step.shown:
            draw_face(canvas, slot, self.step.shown, held_off=blows.held_off(self.foe, self.own))
            canvas.fill(slot, "#11151C50")
        elif self.step.second:
            draw_back(canvas, slot, self.scene.team(self.foe.seat))
        else:
            canvas.box(slot, theme.FRAME, theme.LINE, 8)
            at = (slot.centerx, slot.centery - 9)
            canvas.paragraph("Still to choose", at, 70, theme.DETAIL, theme.MUTED, CENTRE)
        ink = theme.lighter(self.scene.team(self.foe.seat).colour, 0.3)
        canvas.text(self.foe.name, (slot.centerx, slot.bottom + 15), theme.TAG, ink, CENTRE, 130)
        for n, against in enumerate(self.theirs, 1):
            at = (slot.centerx, slot.bottom + 16 + ROW * n)
            canvas.text(f"plays {against.title()}", at, theme.DETAIL, theme.MUTED, CENTRE)

    def _draw_card(self, canvas: Canvas, slot: FRect, card: CombatCard) -> None:
        key, able = str(CARDS.index(card) + 1), card in self.playable
        hint = self.hints[Choose(card)] if able else self.barred
        take = Command(
            card.title(), partial(self.order, Choose(card)), key, enabled=able, hint=hint
        )
        if self.overlooked:
            # The key works, but the card answers to neither the pointer nor the focus.
            canvas.spot(FRect(-9, -9, 0, 0), take, focusable=False)
            canvas.spot(slot, Command("Cover", self.cover), focusable=False)
            lit = False
        else:
            lit = canvas.spot(slot, take) and able
        draw_face(canvas, slot, card, lit=lit, held_off=self.held_off)
        if able:
            widgets.key_cap(canvas, key, slot.right - 7, slot.top + 18)
        else:
            canvas.box(slot, "#161B24C8", radius=8)

    def _draw_odds(self, canvas: Canvas, slot: FRect, card: CombatCard) -> None:
        """The average damage dealt and taken, against each card that the other may play."""
        if card not in self.playable:
            return
        columns = (slot.centerx - 10, slot.centerx + 38)
        for x, label in zip(columns, ("Deals", "Takes"), strict=True):
            canvas.text(label, (x, slot.bottom + 15), theme.KEY, theme.MUTED, RIGHT)
        for n, against in enumerate(self.theirs, 1):
            outcome, y = self.odds[card, against], slot.bottom + 16 + ROW * n
            means = (odds.mean(outcome.dealt), odds.mean(outcome.taken))
            for x, mean, ink in zip(columns, means, (theme.GOOD, theme.BAD), strict=True):
                words, ink = (f"{mean:.1f}", ink) if mean else ("–", theme.FAINT)
                canvas.text(words, (x, y), theme.TAG, ink, RIGHT)
