"""Giving orders: click a miniature, then where it goes or whom it acts on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import dist

import msgspec

from game.board.bases import Disc
from game.board.paths import path_into
from game.engine.actions import Action, Done, Move, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.terrain import Terrain
from game.rules.alkemy import previews
from game.rules.alkemy.alchemy import COMPONENT, Harvest, capacity
from game.rules.alkemy.authority import Commanded, as_order
from game.rules.alkemy.battle import REACH
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.rules.alkemy.movement import Run
from game.rules.alkemy.scenery import MARKER_RADIUS, MARKER_RANGE, beside
from game.rules.alkemy.shooting import Shoot
from game.rules.alkemy.shots import has_marksman_left
from game.rules.alkemy.sight import look
from game.rules.alkemy.turn import Activate, Go
from game.ui.board.pen import Pen
from game.ui.kit.commands import Command
from game.ui.scenes import marks
from game.ui.scenes.alkemy import intents
from game.ui.scenes.alkemy.intents import Aimed, Intent
from game.ui.scenes.alkemy.moving import MoveTool
from game.ui.scenes.alkemy.ways import Way, ways_of
from game.ui.scenes.base import Scene
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import Aim, Desk

ON_MARKER = 0.7
"""How near a marker's centre the pointer is on it."""
_HUDDLE = 4 * RADIUS + 2 * REACH
"""Enemies further apart than this cannot be met by one charger."""
_ATTACKS = ("Charge", "Shoot", "Fight", "Engage")
_SWITCHES = {
    "contact": ("Into contact", "C", "Charge all the way, rather than stopping at Reach"),
    "several": (
        "Several targets",
        "B",
        "Charge several at once: click each further target, then the main one twice",
    ),
    "sparing": ("Save Marksman", "K", "Let the target use its cover against this shot"),
}


class OrdersTool(MoveTool):
    """A scenario's own orders become buttons. Its subclass may let its markers be clicked too."""

    goal = ""
    """Tells a newcomer what a miniature is for."""

    def __init__(self, desk: Desk, scene: Scene) -> None:
        self.opening = isinstance(desk.view.steps[-1], Go)
        self.orders: list[Option] = []
        self.ways: list[Way] = []
        self.way: Way | None = None
        self.marked: list[PieceId] = []
        """Those on whom the way in hand can be used."""
        self.also: list[PieceId] = []
        self.switched: set[str] = set()
        self._buttons: list[Command] = []
        super().__init__(desk, scene)

    # Selection

    def first_choice(self) -> Sequence[PieceId]:
        return () if self.opening else super().first_choice()

    def select(self, pieces: Sequence[PieceId]) -> None:
        super().select(pieces)
        own = self.miniature
        self.orders = previews.orders(self.battle, own.id) if own else []
        self.ways = ways_of(self.battle, own) if own else []
        self.switched.clear()
        self._take(self.ways[0] if own else None)

    def _take(self, way: Way | None) -> None:
        self.way, self.also = way, []
        self.marked = self._open_to(way) if way else []
        self._buttons = self._buttons_for(own) if (own := self.miniature) else []
        self.aim(self.pointer)

    def _open_to(self, way: Way) -> list[PieceId]:
        legal = [it.action for it in self.orders]
        return [key for key in self.battle.pieces if way.order(key) in legal]

    def _switch(self, name: str) -> None:
        self.switched ^= {name}
        self._take(self.way)

    def cancel(self) -> bool:
        if self.ways and (self.way is not self.ways[0] or self.switched):
            self.select(list(self.desk.selected))
            return True
        return self.opening and super().cancel()

    def region(self) -> Sequence[Point]:
        """At a side's first go of each later turn, the camera closes in on the action."""
        view, own = self.desk.view, self.battle.on_table(self.decision.seat)
        if view.turn < 2 or not self.opening or any(it.activated for it in own):
            return ()
        return [*self.scene.of_interest(view), *self.battle.landmarks()]

    def targets(self) -> Sequence[Point]:
        if (own := self.miniature) is None:
            return ()
        places = [it.at for it in self.desk.view.terrain.values() if self.is_errand(own, it)]
        places.sort(key=partial(dist, own.centre))
        return [*(self.battle.pieces[it].centre for it in self.marked), *places]

    # Prompt and buttons

    def prompt(self) -> str:
        own, way = self.miniature, self.way
        if own is None or way is None:
            side = self.battle.side_name(self.decision.seat)
            if self._unactivated():
                return f"{side} to go: click a ringed miniature to activate it. {self.goal}"
            return f"{side} to go: pass, or click a ringed miniature to go again for 1 AP more."
        if way is not self.ways[0]:
            return f"{own.name}: click a ringed {way.on} to {way.deed}."
        clicks = self.clicks(own) + [f"a ringed enemy to {way.deed}"] * bool(self.marked)
        advice = f"click {', or '.join(clicks[:2])}." if clicks else "choose an order."
        if self.decision.rule == "alkemy.shared-card":
            return f"{own.name} shares the card, and declares before any dice roll: {advice}"
        return f"{own.name} ({self._purse(own)}): {advice}"

    def clicks(self, own: Miniature) -> list[str]:
        """What may be clicked on the board, other than a miniature."""
        return ["inside the outline to move"] * bool(self.reaches)

    def _purse(self, own: Miniature) -> str:
        if isinstance(self.desk.view.steps[-1], Commanded):
            return "one free action"
        points = f"{own.ap} action point{'s' * (own.ap != 1)}"
        return points + ", less 1 to go again" * (self.opening and own.activated)

    def _unactivated(self) -> list[str]:
        ready = map(self.battle.pieces.__getitem__, self.ready())
        return [it.name for it in ready if not it.activated]

    def is_pressing(self, action: Action) -> bool:
        """Whether an order deserves the gold button."""
        return isinstance(action, Harvest)

    def commands(self) -> list[Command]:
        return [*self._buttons, *super().commands()]

    def _buttons_for(self, own: Miniature) -> list[Command]:
        plain = [it for it in self.orders if not isinstance(it.action, Aimed)]
        plain.sort(key=lambda it: not self.is_pressing(it.action))
        buttons = [Command(it.label, partial(self.order, it.action), hint=it.hint) for it in plain]
        if plain and self.is_pressing(plain[0].action):
            buttons[0] = replace(buttons[0], primary=True)
        ways = [it for it in self.ways if self._open_to(it) or it.label not in _ATTACKS]
        if [it for it in ways if it.label in _ATTACKS] == self.ways[:1]:
            ways = ways[1:]
        buttons += (self._way_button(own, it) for it in ways)
        numbered = [replace(it, key=str(n) * (n < 10)) for n, it in enumerate(buttons, 1)]
        return [*map(self._switch_button, self._switches(own)), *numbered]

    def _way_button(self, own: Miniature, way: Way) -> Command:
        if not self._open_to(way):
            return Command(way.label, lambda: None, enabled=False, hint=self._why_not(own, way))
        at_once = partial(self.order, way.order(own.id))
        toggle = partial(self._take, self.ways[0] if way is self.way else way)
        run = at_once if way.on == "aura" else toggle
        return Command(way.label, run, chosen=way is self.way, hint=way.hint)

    def _why_not(self, own: Miniature, way: Way) -> str:
        others = self.battle.enemies(own) if way.on == "enemy" else [own]
        refusals = (self.refusal(way.order(it.id)) for it in others)
        return f"{way.hint}. {next((it.reason for it in refusals if it), '')}"

    def _switches(self, own: Miniature) -> list[str]:
        order = self.way.order(self.marked[0]) if self.way and self.marked else None
        if isinstance(order, Charge):
            places = [self.battle.pieces[it].centre for it in self.marked]
            huddled = any(dist(*pair) < _HUDDLE for pair in combinations(places, 2))
            return ["contact"] * own.has("reach") + ["several"] * huddled
        return ["sparing"] * (isinstance(order, Shoot) and has_marksman_left(own))

    def _switch_button(self, name: str) -> Command:
        label, key, hint = _SWITCHES[name]
        run = partial(self._switch, name)
        return Command(label, run, key, chosen=name in self.switched, hint=hint)

    def end_is_gold(self) -> bool:
        idle = self.opening and self._unactivated()
        fighting = self.miniature and self.miniature.foes and self.marked
        return not (idle or fighting or any(it.primary for it in self._buttons))

    def end(self) -> None:
        if not (self.opening and (names := self._unactivated())):
            super().end()
            return
        who = ", ".join(names) if len(names) < 5 else f"{len(names)} miniatures"
        question = f"Still to activate: {who}. {self.decision.options[0].hint}"
        self.desk.confirm(question, "Pass", partial(self.desk.act, Done()))

    # Pointing

    def is_errand(self, own: Miniature, marker: Terrain) -> bool:
        """Whether it has business with this marker, so that a click takes it there."""
        return marker.kind == COMPONENT and capacity(own) > 0

    def errand(self, own: Miniature, marker: Terrain) -> Intent:
        """What it would do with a marker that it stands beside."""
        harvest = Harvest(own.id, marker.id)
        label = next((it.label for it in self.orders if it.action == harvest), "")
        return Intent(harvest, refusal_tip(self.refusal(harvest), "Cannot harvest"), label=label)

    def marker_at(self, pointer: Aim) -> Terrain | None:
        markers = (it for it in self.desk.view.terrain.values() if it.kind != "scenery")
        near = (it for it in markers if dist(it.at, pointer.at) < ON_MARKER)
        return None if pointer.piece else next(near, None)

    def intend(self, own: Miniature, pointer: Aim) -> Intent | None:
        if pointer.piece:
            return self._at_miniature(own, self.battle.pieces[pointer.piece])
        marker, goal = self.marker_at(pointer), pointer.at
        if marker is not None and self.is_errand(own, marker):
            if beside(own, marker):
                return self.errand(own, marker)
            disc = Disc(marker.at, MARKER_RADIUS)
            route = path_into(self.battle.table, own, disc, inches=MARKER_RANGE)
            goal = route.end if route else goal
        if self.way is not self.ways[0] or not (intent := intents.moving(self.battle, own, goal)):
            return None
        return replace(intent, label=intent.label + self._price(own, intent))

    def _price(self, own: Miniature, move: Intent) -> str:
        order = as_order(move.action)
        free = order is None or isinstance(self.desk.view.steps[-1], Commanded)
        points = 0 if order is None else order.cost + (self.opening and own.activated)
        there = own.placed(move.path[-1])
        errands = (it for it in self.desk.view.terrain.values() if self.is_errand(own, it))
        reached = next((f" · by a {it.kind}" for it in errands if beside(there, it)), "")
        last = " · last move this turn" * isinstance(order, Run)
        return (" · free" if free else f" · {points} AP") + (reached or last)

    def _at_miniature(self, own: Miniature, other: Miniature) -> Intent | None:
        assert self.way is not None
        if (other.seat == own.seat) != (self.way.on == "friend"):
            return None
        order = self.way.order(other.id)
        if isinstance(order, Charge):
            also = tuple(it for it in self.also if it != other.id)
            order = msgspec.structs.replace(order, also=also, contact="contact" in self.switched)
        elif isinstance(order, Shoot):
            order = msgspec.structs.replace(order, marksman="sparing" not in self.switched)
        if refusal := self.refusal(order):
            sight = look(self.battle, own, other) if refusal.rule == "alkemy.sight" else None
            return Intent(order, refusal_tip(refusal, f"Cannot {self._verb()}"), sight=sight)
        intent = intents.aimed(self.battle, order, other)
        apart = previews.distance(self.battle, own.id, other.id)
        return replace(intent, label=marks.inches(apart)) if apart and intent.sight else intent

    def _verb(self) -> str:
        assert self.way is not None
        return self.way.label.lower() if self.way.label in (*_ATTACKS, "Command") else "cast it"

    def click(self, pointer: Aim, adding: bool = False) -> None:
        own, other = self.miniature, self.battle.pieces.get(pointer.piece or "")
        naming = "several" in self.switched or (adding and "several" in self._own_switches())
        if other and naming and other.id in self.marked and other.id not in self.also:
            self.also.append(other.id)
        elif self.intent is not None:
            super().click(pointer)
        elif other is not None and other.id in self.ready():
            self.select([other.id])
        elif other is not None and other.seat == self.decision.seat:
            self._refuse(Activate(other.id), f"{other.name} has nothing left to do this turn.")
        elif own is None:
            self._refuse(None, "Click one of your own ringed miniatures first.")
        elif self.way is not None and self.way is not self.ways[0]:
            self._refuse(None, f"Click a ringed {self.way.on}, or press Esc to do something else.")
        else:
            self._refuse(Move(own.id, (own.centre,)), f"{own.name} cannot move just now.")

    def _own_switches(self) -> list[str]:
        return self._switches(own) if (own := self.miniature) else []

    def _refuse(self, action: Action | None, otherwise: str) -> None:
        refusal = None if action is None else self.refusal(action)
        self.desk.refuse(refusal or Refusal(self.decision.rule, otherwise))

    def draw_under(self, pen: Pen) -> None:
        if self.way is None or self.way is self.ways[0]:
            super().draw_under(pen)
        pointed = self.pointer.piece if self.pointer else None
        for it in map(self.battle.pieces.__getitem__, self.marked):
            marks.draw_target(pen, it.centre, it.radius, aimed=it.id in (pointed, *self.also))

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen)
        for key in self.also:
            pen.pill(self.battle.pieces[key].centre, "Named", *marks.ON_GOLD, below=-32)
