"""A dice source that remembers its throws, and lets one of them be changed."""

from game.engine.dice import Dice, DiceSource, Roll, Scripted
from game.engine.errors import BadInput
from game.engine.records import Record, RuleId
from game.engine.state import AnyState


class Throw(Record, frozen=True):
    rule: RuleId
    dice: Dice
    faces: tuple[int, ...]
    scripted: bool


class Swap(Record, frozen=True):
    """Other faces for one throw, which is numbered from the start of the lesson."""

    number: int
    faces: tuple[int, ...]


class WatchedDice(DiceSource, frozen=True):
    throws: tuple[Throw, ...] = ()
    swap: Swap | None = None

    def throw(self, rule: RuleId, dice: Dice) -> tuple[tuple[int, ...], "WatchedDice"]:
        try:
            faces, after = super().throw(rule, dice)
        except BadInput:
            # After a swap, faces that were scripted for one die may fall to another.
            if self.swap is None:
                raise
            faces, after = DiceSource(self.seed, self.thrown).throw(rule, dice)
        if self.swap is not None and self.swap.number == len(self.throws):
            faces = self.swap.faces
        throws = (*self.throws, Throw(rule, dice, faces, after.thrown == self.thrown))
        return faces, WatchedDice(after.seed, after.thrown, after.script, throws, self.swap)


def throws_in(state: AnyState) -> tuple[Throw, ...]:
    return state.dice.throws if isinstance(state.dice, WatchedDice) else ()


def number_of(roll: Roll, state: AnyState) -> int:
    """Which throw a roll came from, given the state in which it was told."""
    throws = throws_in(state)
    alike = (number for number, it in enumerate(throws) if it.faces == roll.faces)
    return max(alike, default=len(throws) - 1)


def script_of(dice: dict[RuleId, tuple[int, ...]]) -> tuple[Scripted, ...]:
    return tuple(Scripted(rule, faces) for rule, faces in dice.items() if faces)
