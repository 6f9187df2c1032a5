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
        self._given: set[tuple[Seat, str]] = set()

    def answer(self, decision: Decision) -> Action | None:
        given = (decision.seat, self.labels.get(decision.rule)) in self._given
        return decision.options[0].action if given else None

    def switches(self, seat: Seat) -> list[Command]:
        return [
            Command(label, partial(self._flip, seat, label), chosen=(seat, label) in self._given)
            for label in dict.fromkeys(self.labels.values())
        ]

    def button(self, desk: Desk, words: str) -> Command:
        """Answers as recommended, now and from now on."""
        decision = desk.decision
        label = self.labels[decision.rule]

        def give() -> None:
            self._given.add((decision.seat, label))
            desk.act(decision.options[0].action)

        return Command(words, give, "O", hint=f"{label}. The game menu turns this off again.")

    def _flip(self, seat: Seat, label: str) -> None:
        self._given ^= {(seat, label)}
