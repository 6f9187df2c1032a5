"""Orders at the market, where a click on a vessel heads for it or works it."""

from game.engine.actions import Action
from game.engine.records import Seat
from game.engine.terrain import Terrain
from game.engine.wording import percent
from game.rules.alkemy import odds
from game.rules.alkemy.miniatures import Miniature
from game.scenarios.market import vessels as rules
from game.scenarios.market.facts import ATTACKER, VESSEL, facts_of
from game.scenarios.market.vessels import Check, Complete
from game.scenarios.market.victory import (
    DRAWN_ALREADY,
    TO_WIN,
    cost_of_passing,
    is_drawn_already,
    needs_points,
)
from game.ui.board.pen import Pen
from game.ui.panels.tips import Tip, TipRow
from game.ui.scenes.alkemy.intents import Intent
from game.ui.scenes.alkemy.orders import OrdersTool
from game.ui.scenes.alkemy.repertoire import Repertoire
from game.ui.scenes.market.vessels import SplashRing, badges_of, is_underfoot
from game.ui.scenes.placing import refusal_tip


def _deed(seat: Seat) -> str:
    return "sample" if seat == ATTACKER else "seal"


class RaidTool(OrdersTool):
    def goal(self) -> str:
        if self._has_enough:
            return f"You have points enough: to win, keep the enemy short of {TO_WIN}."
        return "Points are won at the blue and white vessels."

    def _errands(self) -> list[Check | Complete]:
        orders = self.can.orders if self.can else ()
        return [it.action for it in orders if isinstance(it.action, Check | Complete)]

    def urgency(self, action: Action) -> int:
        """The points that it scores."""
        if isinstance(action, Complete):
            return rules.COMPLETION_POINTS
        return rules.CHECK_POINTS if isinstance(action, Check) else super().urgency(action)

    def prompt(self) -> str:
        if is_drawn_already(self.battle) and (self.can is None or self.can.is_usual):
            return f"{DRAWN_ALREADY} You may play on, or stop."
        return super().prompt()

    @property
    def _has_enough(self) -> bool:
        return not needs_points(self.battle, self.decision.seat)

    def against_ending(self) -> list[str]:
        if is_drawn_already(self.battle):
            return []
        cost = cost_of_passing(self.battle, self.decision.seat) if self.opening else ""
        return [*super().against_ending(), *filter(None, [cost])]

    def is_errand(self, own: Miniature, marker: Terrain) -> bool:
        return marker.kind == VESSEL or super().is_errand(own, marker)

    def clicks(self, can: Repertoire) -> list[str]:
        if errands := self._errands():
            # A click on a vessel that is underfoot goes to the miniature.
            terrain, places = (
                self.battle.terrain,
                [it.at for it in self.battle.pieces.values() if it.at],
            )
            underfoot = all(is_underfoot(terrain[it.vessel].at, places) for it in errands)
            deed = "work it, though you need no more points" if self._has_enough else "score"
            return [
                f"the {'gold button' if underfoot else 'vessel'} to {deed}",
                *super().clicks(can),
            ]
        verb = "break away to it" if can.own.foes else "move there"
        return [f"a vessel or the ground to {verb}"] if self.reaches else []

    def errand(self, can: Repertoire, marker: Terrain) -> Intent:
        if marker.kind != VESSEL:
            return super().errand(can, marker)
        own = can.own
        marked = own.seat in facts_of(self.battle).site(marker.id).marks
        order = Complete(own.id, marker.id) if marked else Check(own.id, marker.id)
        if refusal := self.refusal(order):
            return Intent(order, refusal_tip(refusal, "Not now"))
        title = next(it.label for it in can.orders if it.action == order)
        if marked:
            return Intent(order, self._completion_tip(title, own, marker))
        chance = percent(odds.success(rules.CHECK))
        rows = [
            TipRow(f"Marked on {rules.CHECK.target}, one white die", chance, True),
            TipRow(f"A {_deed(own.seat)} there is then worth", f"{rules.COMPLETION_POINTS} points"),
        ]
        points = f"+{rules.CHECK_POINTS}"
        return Intent(
            order, Tip(title, "A point, whatever the roll", points, rows, rule="vessel.check")
        )

    def _completion_tip(self, title: str, own: Miniature, vessel: Terrain) -> Tip:
        effect, rule = (
            ("poisons", rules.Latch.rule) if own.seat == ATTACKER else ("heals", rules.Balm.rule)
        )
        rows = [
            TipRow(f"An axe {effect} all in the ring", percent(rules.AXE_CHANCE), True, rule=rule)
        ]
        rows += (TipRow(it.name, f"life {it.life}") for it in rules.ring(self.battle, vessel))
        points = f"+{rules.COMPLETION_POINTS}"
        return Tip(title, "Victory points", points, rows, rule=rules.completion_rule(own.seat))

    def marker_tip(self, marker: Terrain) -> Tip | None:
        """On the way to a vessel, it is worth a word only if the walk may be wasted."""
        if marker.kind != VESSEL:
            return super().marker_tip(marker)
        site, seat = facts_of(self.battle).site(marker.id), self.decision.seat
        bar = "" if seat in site.marks else rules.bar_to_checking(site, seat)
        if self.intent is not None and not bar:
            return None
        rows = [
            TipRow("Checking it", f"{rules.CHECK_POINTS} point", True, rule="vessel.check"),
            TipRow(
                f"A {_deed(seat)} at your mark",
                f"{rules.COMPLETION_POINTS} points",
                True,
                rule=rules.completion_rule(seat),
            ),
            *(TipRow(it.label) for it in badges_of(site) if not bar),
        ]
        return Tip("Storage vessel", "Work it from within 1″", "", rows, bar, "vessel.check")

    def draw_under(self, pen: Pen) -> None:
        super().draw_under(pen)
        marker = self.marker_at(self.pointer) if self.pointer else None
        if marker is not None and marker.kind == VESSEL:
            pen.ring(marker.at, rules.RING, "#FFE9A8", 1.6, "#FFE9A820", 5)

    def draw_over(self, pen: Pen) -> None:
        elsewhere = self.pointer and self.pointer.piece not in (None, *self.desk.selected)
        for order in (it for it in self._errands() if isinstance(it, Complete) and not elsewhere):
            vessel = self.battle.terrain[order.vessel]
            SplashRing(vessel.at, self.decision.seat, rules.ring(self.battle, vessel)).draw(pen, 1)
        super().draw_over(pen)
