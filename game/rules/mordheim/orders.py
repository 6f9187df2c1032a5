"""Orders: the actions of the movement and shooting phases, each of which knows its own rule."""

from typing import ClassVar

from game.engine.actions import Action
from game.rules.mordheim.battle import Battle


class Order(Action, frozen=True):
    """Its phase accepts any subclass, so a scenario adds an order just by defining it."""

    phase: ClassVar[str] = "movement"
    is_move: ClassVar[bool] = False
    """Whether it is an ordinary move, after which nobody may charge."""

    def check(self, battle: Battle, /) -> None:
        """Raise a `Refusal` if it is illegal."""
        raise NotImplementedError

    def carry_out(self, battle: Battle, /) -> None:
        raise NotImplementedError
