"""Standing orders: kinds of question that a seat leaves to the first, recommended answer."""

from collections.abc import Mapping
from functools import partial

from game.engine.actions import Action, Decision
from game.engine.records import RuleId, Seat
from game.ui.kit.commands import Command
from game.ui.scenes.tool import Desk


class StandingOrders:
    def __init__(self, labels: Mapping[RuleId, str]) -> None:
        self.labels = labels
        """The order that covers the decisions under each rule. Several rules may share one."""
        self.given: set[tuple[Seat, RuleId]] = set()
        """A game in progress puts its match's own set here, so that the orders are saved."""

    def answer(self, decision: Decision) -> Action | None:
        return decision.options[0].action if (decision.seat, decision.rule) in self.given else None

    def switches(self, seat: Seat) -> list[Command]:
        return [
            Command(label, partial(self._flip, seat, label), chosen=self._stands(seat, label))
            for label in dict.fromkeys(self.labels.values())
        ]

    def button(self, desk: Desk, words: str, rule: RuleId = "") -> Command:
        """Answers as recommended, now and from now on. `rule` stands in for the decision's own."""
        decision = desk.decision
        label = self.labels[rule or decision.rule]

        def give() -> None:
            self.given |= self._covered(decision.seat, label)
            desk.act(decision.options[0].action)

        return Command(words, give, "O", hint=f"{label}. The game menu turns this off again.")

    def _covered(self, seat: Seat, label: str) -> set[tuple[Seat, RuleId]]:
        return {(seat, rule) for rule, it in self.labels.items() if it == label}

    def _stands(self, seat: Seat, label: str) -> bool:
        return not self.given.isdisjoint(self._covered(seat, label))

    def _flip(self, seat: Seat, label: str) -> None:
        if self._stands(seat, label):
            self.given -= self._covered(seat, label)
        else:
            self.given |= self._covered(seat, label)
