"""Giving orders: click a miniature, then where it goes or whom it acts on."""

from collections.abc import Sequence
from functools import partial
from math import dist

from msgspec.structs import replace

from game.engine.actions import Action, Done, Move
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.terrain import Terrain
from game.engine.wording import with_article
from game.rules.alkemy import previews
from game.rules.alkemy.activation import STOP, Act, Join, can_act
from game.rules.alkemy.alchemy import COMPONENT, Harvest, capacity, why_not_harvest
from game.rules.alkemy.authority import Commanded, as_order
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import Run
from game.rules.alkemy.scenery import EFFECTS, beside
from game.rules.alkemy.sight import look
from game.rules.alkemy.turn import Activate, Go
from game.ui.board.pen import Pen
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip
from game.ui.scenes import marks
from game.ui.scenes.alkemy import intents
from game.ui.scenes.alkemy.adjutant import Adjutant
from game.ui.scenes.alkemy.approach import as_meant, place_by
from game.ui.scenes.alkemy.ground import scenery_tip
from game.ui.scenes.alkemy.intents import Intent
from game.ui.scenes.alkemy.moving import MoveTool
from game.ui.scenes.alkemy.repertoire import Repertoire
from game.ui.scenes.base import Scene
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import Aim, Desk

ON_MARKER = 0.8
"""How near a marker's centre the pointer is on it."""


_TO_SPARE = 1e-4
"""Inches, so that a walk which is planned afresh is not taken for a run."""


class OrdersTool(MoveTool):
    """A scenario's own orders become buttons. Its subclass may let its markers be clicked too."""

    def __init__(self, desk: Desk, scene: Scene, adjutant: Adjutant) -> None:
        self.opening = isinstance(desk.view.steps[-1], Go)
        self.adjutant = adjutant
        self.can: Repertoire | None = None
        self._advised: Action | None = None
        """The order that a hint has named. Of several urgent ones, it has the gold button."""
        self._to_take_up: Action | None = None
        """The same, until the next miniature in hand has had its way made ready."""
        super().__init__(desk, scene)

    # Selection

    def first_choice(self) -> Sequence[PieceId]:
        return () if self.opening and len(self.ready()) > 1 else super().first_choice()

    def select(self, pieces: Sequence[PieceId]) -> None:
        super().select(pieces)
        self.can = Repertoire(self.desk, self.battle, own) if (own := self.miniature) else None
        self._ready_the_advice()

    def take_up(self, order: Action) -> None:
        self._advised = self._to_take_up = order
        self.switch_to(getattr(order, "piece", ""))
        self._ready_the_advice()

    def _ready_the_advice(self) -> None:
        if self.can and self._to_take_up:
            self.can.take_up(self._to_take_up)
            self._to_take_up = None
        self.aim(self.pointer)

    @property
    def marked(self) -> list[PieceId]:
        return self.can.marked if self.can else []

    def cancel(self) -> bool:
        if self.can and self.can.put_back():
            self.aim(self.pointer)
            return True
        return self.opening and super().cancel()

    def targets(self) -> Sequence[Point]:
        if (can := self.can) is None:
            return ()
        errands = [it.at for it in self._errands_of(can.own) if can.may_move]
        marked = [self.battle.pieces[it].centre for it in can.marked]
        return sorted([*marked, *errands], key=partial(dist, can.own.centre))

    # Prompt and buttons

    def goal(self) -> str:
        """Tells a newcomer what a miniature is for."""
        return ""

    def prompt(self) -> str:
        if (can := self.can) is None:
            side = self.battle.side_name(self.decision.seat)
            if self._unused():
                return f"{side} to go: click a ringed miniature to activate it. {self.goal()}"
            return f"{side} to go: pass, or click a ringed miniature to go again for 1 AP more."
        own, way = can.own, can.way
        if can.named:
            return f"{own.name}: click a ringed enemy to name it or leave it out, then charge."
        if can.is_naming:
            return f"{own.name}: click each ringed enemy that it is to charge, the main one first."
        if not can.is_usual:
            return f"{own.name}: click a ringed {way.on} to {can.deed}."
        clicks = self.clicks(can)
        if can.marked:
            clicks.append(f"a ringed enemy to {can.deed}")
        advice = f"click {', or '.join(clicks[:2])}." if clicks else "choose an order."
        if first := self._waiting():
            return f"{first.name}'s order waits for {own.name}'s, as they share a card: {advice}"
        return f"{own.name} ({self._purse(own)}): {advice}"

    def _waiting(self) -> Miniature | None:
        """The other on the card, whose order is given but not yet carried out."""
        step = self.desk.view.steps[-1]
        return self.battle.pieces[step.declared] if isinstance(step, Join) else None

    def clicks(self, can: Repertoire) -> list[str]:
        """What may be clicked on the board, other than a miniature."""
        return ["inside the outline to move"] if self.reaches else []

    def _purse(self, own: Miniature) -> str:
        if isinstance(self.desk.view.steps[-1], Commanded):
            return "one free action"
        points = f"{own.ap} action point{'s' * (own.ap != 1)}"
        return f"{points}, less 1 to go again" if self.opening and own.activated else points

    def _unused(self) -> list[str]:
        """Those who are ready, and have done nothing yet this turn."""
        ready = map(self.battle.pieces.__getitem__, self.ready())
        if self.opening:
            return [it.name for it in ready if not it.activated]
        return [it.name for it in ready if it.active and it.ap and not it.actions]

    def urgency(self, action: Action) -> int:
        """The most urgent order has the first button, which is gold unless this is 0."""
        return int(isinstance(action, Harvest))

    def commands(self) -> list[Command]:
        guessing = self.adjutant.guessing(self.decision.seat)
        buttons = self.can.buttons(self.urgency, self._advised, guessing) if self.can else []
        own = [replace(it, run=partial(self._press, it)) for it in buttons]
        return own + (super().commands() or self._barred_ending())

    def _barred_ending(self) -> list[Command]:
        """The button stays, to say why it cannot be pressed."""
        refusal = self.refusal(Done()) if type(self.desk.view.steps[-1]) is Act else None
        return (
            [Command(STOP, self.end, "Enter", enabled=False, hint=refusal.reason)]
            if refusal
            else []
        )

    def _press(self, button: Command) -> None:
        """What is pointed at may mean something else afterwards."""
        button.run()
        self.aim(self.pointer)

    def end_is_gold(self) -> bool:
        """Stopping is urged only when nothing is left but shots, formulas and second goes."""
        if self._unused():
            return False
        if (can := self.can) is None:
            return True
        busy = self.reaches or (can.own.foes and can.marked)
        return not (busy or any(self.urgency(it.action) for it in can.orders))

    def end(self) -> None:
        if not (warnings := self.against_ending()):
            super().end()
            return
        stop = self.decision.options[0]
        question = " ".join((*warnings, stop.hint))
        self.desk.confirm(question, stop.label, partial(self.desk.act, Done()))

    def against_ending(self) -> list[str]:
        """What to tell a player before he stops or passes."""
        warnings, can = [], self.can
        if names := self._unused():
            who = ", ".join(names) if len(names) < 5 else f"{len(names)} miniatures"
            warnings.append(f"Still to {'activate' if self.opening else 'act'}: {who}.")
        if can and any(isinstance(it.action, Harvest) for it in can.orders):
            warnings.append(f"{can.own.name} could still harvest, at no cost.")
        return warnings

    # Markers

    def is_errand(self, own: Miniature, marker: Terrain) -> bool:
        """Whether it has business with this marker, so that a click takes it there."""
        return marker.kind == COMPONENT and capacity(own) > 0

    def _errands_of(self, own: Miniature) -> list[Terrain]:
        return [it for it in self.desk.view.terrain.values() if self.is_errand(own, it)]

    def errand(self, can: Repertoire, marker: Terrain) -> Intent:
        """What it would do with a marker that it stands beside."""
        harvest = Harvest(can.own.id, marker.id)
        label = next((it.label for it in can.orders if it.action == harvest), "")
        return Intent(harvest, refusal_tip(self.refusal(harvest), "Cannot harvest"), label=label)

    def marker_at(self, pointer: Aim) -> Terrain | None:
        markers = (it for it in self.desk.view.terrain.values() if it.kind not in EFFECTS)
        near = (it for it in markers if dist(it.at, pointer.at) < ON_MARKER)
        nearest = min(near, key=lambda it: dist(it.at, pointer.at), default=None)
        return None if pointer.piece else nearest

    def marker_tip(self, marker: Terrain) -> Tip | None:
        """What a marker is, for one who cannot work it from where he stands."""
        own = self.miniature
        note = why_not_harvest(own, marker) if own and capacity(own) else ""
        use = "An alchemist or a Lackey can harvest it"
        return Tip(marker.name.capitalize(), use, note=note, rule="alkemy.harvest")

    # Pointing

    def aim(self, pointer: Aim | None) -> None:
        super().aim(pointer)
        if pointer is None or pointer.piece or self.tip:
            return
        if marker := self.marker_at(pointer):
            worked = self.intent and not self.intent.path
            self.tip = None if worked else self.marker_tip(marker)
        elif self.can is None:
            self.tip = scenery_tip(self.battle, pointer.at)

    def intend(self, own: Miniature, pointer: Aim) -> Intent | None:
        assert self.can is not None
        if pointer.piece:
            return self._at_miniature(self.can, self.battle.pieces[pointer.piece])
        marker, goal = self.marker_at(pointer), pointer.at
        if marker is not None and self.is_errand(own, marker):
            if (place := place_by(self.battle, own, marker)) is None:
                return self.errand(self.can, marker)
            goal = place
        else:
            marker, goal = None, as_meant(self.battle, own, goal, self._errands_of(own))
        if not self.can.may_move or not (intent := intents.moving(self.battle, own, goal)):
            return None
        if marker is not None and self._walks_first(own, intent, marker):
            way = self.battle.table.until_spent(intent.path, own.profile.walk - _TO_SPARE)
            intent = intents.moving(self.battle, own, way[-1]) or intent
        return replace(intent, label=intent.label + self._price(own, intent, marker))

    def _walks_first(self, own: Miniature, move: Intent, marker: Terrain) -> bool:
        """A run would end all movement short of the marker, with points still to spend."""
        short = isinstance(move.action, Run) and not beside(own.placed(move.path[-1]), marker)
        return short and own.ap - (self.opening and own.activated) > Run.cost

    def _is_idle_after(self, own: Miniature, move: Intent, points: int) -> bool:
        then, halted = self.battle.imagined(), isinstance(move.action, Run)
        then.change(
            own.id, at=move.path[-1], halted=halted, active=True, actions=1, ap=own.ap - points
        )
        then.update_combats(own.id)
        return not can_act(then, then.pieces[own.id], own.ap - points)

    def _price(self, own: Miniature, move: Intent, goal: Terrain | None) -> str:
        order = as_order(move.action)
        free = order is None or isinstance(self.desk.view.steps[-1], Commanded)
        points = 0 if order is None else order.cost + (self.opening and own.activated)
        there = own.placed(move.path[-1])
        markers = [it for it in self._errands_of(own) if beside(there, it)]
        place = f" · by {with_article(markers[0].kind)}" if markers else ""
        if goal is not None and goal not in markers:
            place = f" · short of the {goal.kind}"
        runs = isinstance(order, Run)
        if not free and self._is_idle_after(own, move, points):
            # With nothing left to do the activation ends, and there is no undoing that.
            return f" · {points} AP{place} · ends the activation"
        return (" · free" if free else f" · {points} AP") + place + " · last move this turn" * runs

    def _at_miniature(self, can: Repertoire, other: Miniature) -> Intent | None:
        own, way, order = can.own, can.way, can.order_at(other.id)
        if (other.seat == own.seat) != (way.on == "friend"):
            return None
        if refusal := self.refusal(order):
            sight = look(self.battle, own, other) if refusal.rule == "alkemy.sight" else None
            return Intent(order, refusal_tip(refusal, f"Cannot {way.verb}"), sight=sight)
        main = self.battle.pieces[can.named[0]] if can.named else other
        intent = intents.aimed(self.battle, order, main, self.adjutant.guess_at(own, main))
        apart = previews.distance(self.battle, own.id, other.id)
        return replace(intent, label=marks.inches(apart)) if apart and intent.sight else intent

    def click(self, pointer: Aim, adding: bool = False) -> None:
        can, other = self.can, self.battle.pieces.get(pointer.piece or "")
        if can and other and can.names(other.id, adding):
            self.aim(pointer)
            return
        if self.intent is not None:
            super().click(pointer)
        elif other is not None and other.id in self.ready():
            self.select([other.id])
        elif other is not None and other.seat == self.decision.seat:
            self._refuse(Activate(other.id), f"{other.name} has nothing left to do this turn.")
        elif can is None:
            self._refuse(None, "Click one of your own ringed miniatures first.")
        elif not can.may_move:
            self._refuse(None, f"Click a ringed {can.way.on}, or press Esc to do something else.")
        else:
            own = can.own
            self._refuse(Move(own.id, (own.centre,)), f"{own.name} cannot move just now.")

    def _refuse(self, action: Action | None, otherwise: str) -> None:
        refusal = None if action is None else self.refusal(action)
        self.desk.refuse(refusal or Refusal(self.decision.rule, otherwise))

    # Drawing

    def shows_reach(self) -> bool:
        return self.can is None or self.can.may_move

    def draw_under(self, pen: Pen) -> None:
        super().draw_under(pen)
        aimed = [self.pointer and self.pointer.piece, *(self.can.named if self.can else ())]
        for it in map(self.battle.pieces.__getitem__, self.marked):
            marks.draw_target(pen, it.centre, it.radius, aimed=it.id in aimed)

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen)
        if (first := self._waiting()) and first.at:
            marks.draw_name(pen, first.at, first.radius, "Order given", marks.ON_GOLD, self._taken)
        for n, key in enumerate(self.can.named if self.can else ()):
            it, words = self.battle.pieces[key], "Also" if n else "Main target"
            marks.draw_name(pen, it.centre, it.radius, words, marks.ON_GOLD, self._taken)
        targets = [self.battle.pieces[it].centre for it in self.marked]
        whither = "its friends" if self.can and self.can.way.on == "friend" else "the enemy"
        marks.draw_signpost(pen, targets, f"To {whither}", "eye")
