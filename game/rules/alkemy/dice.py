"""The three dice, bonus and penalty dice, and the damage columns that their symbols pick."""

from functools import cache
from itertools import combinations
from operator import attrgetter
from typing import Literal, TypeAlias, get_args

from game.engine.dice import Dice, Modifier, Target
from game.engine.records import Record

Colour: TypeAlias = Literal["white", "yellow", "red"]
Symbol: TypeAlias = Literal["sword", "axe", "mace"]
Faces: TypeAlias = tuple[int, ...]
"""The numbers that some dice show. On a die of one colour, a number always has the same symbol."""

COLOURS: tuple[Colour, ...] = get_args(Colour)
NUMBERS: dict[Colour, Faces] = {
    "white": (1, 2, 3, 4, 5, 6),
    "yellow": (1, 2, 3, 4, 5, 4),
    "red": (1, 2, 3, 4, 3, 4),
}
COLUMNS: tuple[tuple[Symbol, Symbol], ...] = (
    ("sword", "sword"),
    ("sword", "axe"),
    ("sword", "mace"),
    ("axe", "axe"),
    ("axe", "mace"),
    ("mace", "mace"),
)
MOST_EXTRA_DICE = 2
_VALUE = attrgetter("value")


def symbol(colour: str, number: int) -> Symbol:
    """The symbol beside a number, on a die of this colour (a roll's `Dice.style`)."""
    if number == 6:
        return "mace"
    return "axe" if number == 4 or (number == 1 and colour != "red") else "sword"


@cache
def column(colour: Colour, kept: Faces) -> int:
    """The damage column, 1 to 6, that two kept dice pick."""
    symbols = sorted(symbol(colour, number) for number in kept)
    return 1 + [sorted(pair) for pair in COLUMNS].index(symbols)


def spell(colour: Colour, faces: Faces) -> str:
    """Dice in words: "4 axe, 6 mace"."""
    return ", ".join(f"{number} {symbol(colour, number)}" for number in faces)


def net(modifiers: tuple[Modifier, ...]) -> int:
    return sum(map(_VALUE, modifiers))


class Throw(Record, frozen=True):
    """What is rolled and what it must reach. The dice and their odds are both read from here."""

    colour: Colour
    adds: tuple[Modifier, ...] = ()
    """What is added to the kept dice: a characteristic, a weapon's value or concentration."""
    extras: tuple[Modifier, ...] = ()
    """Bonus (+1) and penalty (-1) dice."""
    difficulty: int | None = None
    against: str = ""
    """What sets the difficulty."""
    keep: int = 2

    @property
    def value(self) -> int:
        return net(self.adds)

    @property
    def extra(self) -> int:
        """The bonus dice left once they have cancelled the penalty dice; negative for penalties."""
        if not self.extras:
            return 0
        return max(-MOST_EXTRA_DICE, min(MOST_EXTRA_DICE, net(self.extras)))

    @property
    def dice(self) -> Dice:
        return Dice(self.keep + abs(self.extra), 6, self.colour)

    @property
    def target(self) -> Target | None:
        """What the kept dice alone must total."""
        return None if self.difficulty is None else Target(self.difficulty, self.against, self.adds)

    def total(self, kept: Faces) -> int:
        return sum(kept) + self.value

    def succeeds(self, kept: Faces) -> bool:
        return self.difficulty is None or self.total(kept) >= self.difficulty

    def can_succeed(self, faces: Faces) -> bool:
        return any(self.succeeds(picked(faces, it)) for it in self.keepable(faces))

    def keepable(self, faces: Faces) -> list[tuple[int, ...]]:
        """The positions of the dice that may be kept together: under a penalty, the lowest."""
        positions = range(len(faces))
        if self.extra < 0:
            return [tuple(sorted(sorted(positions, key=faces.__getitem__)[: self.keep]))]
        return list(combinations(positions, self.keep))


class Blow(Record, frozen=True):
    """A combat or shooting roll, with what turns its symbols into damage."""

    throw: Throw
    row: tuple[int, ...]
    shifts: tuple[Modifier, ...] = ()
    """Columns to the right (+1) and to the left (-1)."""
    tough: int = 0

    def column(self, kept: Faces) -> int:
        return self.shifted(column(self.throw.colour, kept))

    def shifted(self, picked_column: int) -> int:
        return max(1, min(len(COLUMNS), picked_column + net(self.shifts)))

    def damage_from(self, picked_column: int) -> int:
        return after_tough(self.row[self.shifted(picked_column) - 1], self.tough)

    def damage(self, kept: Faces) -> int:
        """What these dice deal, or 0 if they miss."""
        if not self.throw.succeeds(kept):
            return 0
        return self.damage_from(column(self.throw.colour, kept))


def after_tough(damage: int, tough: int) -> int:
    return max(1, damage - tough)


def picked(faces: Faces, positions: tuple[int, ...]) -> Faces:
    return tuple(map(faces.__getitem__, positions))
