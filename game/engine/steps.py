"""Steps: the small procedures that the rules are made of, kept on a stack in the state."""

from collections.abc import Iterator
from random import Random
from typing import Any, Generic, TypeVar

from game.engine.actions import Action, Count, Decision, Pick
from game.engine.errors import Refusal
from game.engine.records import Record

R = TypeVar("R", contravariant=True)


class Step(Record, Generic[R], frozen=True, tag_field="step"):
    """A procedure that needs no answer, run with its game's referee.

    Each kind has a permanent dotted tag: `tag="chest.trap"`. Its fields are seen by every seat,
    so they hold no secrets, and no other steps.
    """

    def run(self, referee: R, /) -> None:
        raise NotImplementedError


class Ask(Step[R], frozen=True):
    """A step that waits for a seat. It is off the stack by the time it is answered, so one that
    takes several answers pushes itself again."""

    def decision(self, referee: R, /) -> Decision:
        raise NotImplementedError

    def as_put(self, referee: R, /) -> Decision:
        """`decision`, worked out once for `forced`, `check`, `candidates` and the engine."""
        keeper: Any = referee
        if keeper.asked is None or keeper.asked[0] is not self:
            keeper.asked = self, self.decision(referee)
        decision: Decision = keeper.asked[1]
        return decision

    def answer(self, referee: R, action: Action, /) -> None:
        """Carry out an action that `check` has passed."""
        raise NotImplementedError

    def check(self, referee: R, action: Action, /) -> None:
        """Raise a `Refusal` if the action is illegal, judging by what the seat may know."""
        decision = self.as_put(referee)
        match decision.kind, action:
            case "piece", Pick(piece) if piece in decision.pieces:
                return
            case "number", Count(number) if decision.bounds[0] <= number <= decision.bounds[1]:
                return
        if all(option.action != action for option in decision.options):
            raise Refusal(decision.rule, f"That is not one of the choices now. {decision.prompt}")

    def forced(self, referee: R, /) -> Action | None:
        """The only possible answer, if there is one: the engine then gives it unasked."""
        decision = self.as_put(referee)
        if decision.secret or decision.kind not in ("option", "piece"):
            return None
        answers = _listed(decision)
        return answers[0] if len(answers) == 1 else None

    def candidates(self, referee: R, rng: Random, /) -> Iterator[Action]:
        """Sensible answers, lazily and in random order. At least one must be legal."""
        decision = self.as_put(referee)
        answers = _listed(decision)
        if decision.kind == "number":
            answers.append(Count(rng.randint(int(decision.bounds[0]), int(decision.bounds[1]))))
        rng.shuffle(answers)
        return iter(answers)


def _listed(decision: Decision) -> list[Action]:
    answers = [option.action for option in decision.options]
    if decision.kind == "piece" and decision.pieces:
        answers[:0] = map(Pick, decision.pieces)
    return list(dict.fromkeys(answers)) if len(answers) > 1 else answers
