"""Dice, target numbers and the one source that every roll comes from."""

from collections import Counter
from functools import cache
from hashlib import blake2b
from itertools import product

from msgspec.structs import replace

from game.engine.errors import BadInput
from game.engine.records import Record, RuleId


class Dice(Record, frozen=True):
    """A handful of like dice. `style` tells the window how to draw them ("red", "fire")."""

    count: int
    sides: int
    style: str = ""


D6 = Dice(1, 6)
TWO_D6 = Dice(2, 6)
D10 = Dice(1, 10)
D100 = Dice(1, 100)


class Modifier(Record, frozen=True):
    """A named help (positive) or hindrance (negative), whichever way the roll is read."""

    value: int
    reason: str
    rule: RuleId = ""


class Target(Record, frozen=True):
    """The total a roll needs, and why. Both the odds shown and the dice rolled are read here."""

    base: int
    reason: str = ""
    modifiers: tuple[Modifier, ...] = ()
    under: bool = False
    """Whether the total must be at most, rather than at least, the number needed."""
    limits: tuple[int, int] | None = None
    """Bounds on the number needed, for totals that always succeed or always fail."""
    mishap: str = ""
    """What befalls the roller if the number comes up, where he hopes that it will not: "dies"."""

    @property
    def needed(self) -> int:
        bonus = 0
        for modifier in self.modifiers:
            bonus += modifier.value
        needed = self.base + bonus if self.under else self.base - bonus
        return needed if self.limits is None else min(max(needed, self.limits[0]), self.limits[1])

    def met_by(self, total: int) -> bool:
        return total <= self.needed if self.under else total >= self.needed

    def chance(self, dice: Dice = D6) -> float:
        return _chance(dice.count, dice.sides, self.needed, self.under)

    def __str__(self) -> str:
        return f"{self.needed} or less" if self.under else f"{self.needed}+"


def at_least(number: int, reason: str = "", *modifiers: Modifier) -> Target:
    return Target(number, reason, modifiers)


def at_most(number: int, reason: str = "", *modifiers: Modifier) -> Target:
    return Target(number, reason, modifiers, under=True)


def risking(mishap: str, target: Target) -> Target:
    return replace(target, mishap=mishap)


@cache
def _chance(count: int, sides: int, needed: int, under: bool) -> float:
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    ways = sum(n for total, n in totals.items() if (total <= needed if under else total >= needed))
    return ways / totals.total()


class Roll(Record, frozen=True):
    """Dice as they fell. True if the rule took effect."""

    dice: Dice
    faces: tuple[int, ...]
    happened: bool = True
    target: Target | None = None
    chance: float | None = None
    """How likely `happened` was, re-roll included, where that is known."""
    rerolled: tuple[int, ...] = ()
    """The faces that a re-roll replaced."""
    dropped: tuple[int, ...] = ()
    """Positions in `faces` of the dice that were not kept."""
    first: tuple[bool, float] | None = None
    """`happened` and `chance` for the first throw, if the player then chose to re-roll."""

    @property
    def kept(self) -> tuple[int, ...]:
        return tuple(face for i, face in enumerate(self.faces) if i not in self.dropped)

    @property
    def total(self) -> int:
        return sum(self.kept if self.dropped else self.faces)

    def __bool__(self) -> bool:
        return self.happened


class Scripted(Record, frozen=True):
    """Faces queued for the next roll under `rule`, or for the very next roll if it is empty."""

    rule: RuleId
    faces: tuple[int, ...]


class NoSuchFace(BadInput):
    """A scripted face that the die does not have."""

    def __init__(self, rule: RuleId, sides: int, face: int) -> None:
        super().__init__(f"a D{sides} for {rule} cannot show the scripted {face}")
        self.sides, self.face = sides, face


class DiceSource(Record, frozen=True):
    """Scripted faces first, then a stream fixed by the seed and the count of dice thrown."""

    seed: int
    thrown: int = 0
    script: tuple[Scripted, ...] = ()

    def throw(self, rule: RuleId, dice: Dice) -> tuple[tuple[int, ...], "DiceSource"]:
        """Give the faces, and the source as it is afterwards."""
        faces: list[int] = []
        script = list(self.script)
        while script and len(faces) < dice.count and (i := _next_for(rule, script)) is not None:
            face, *rest = script[i].faces
            if not 1 <= face <= dice.sides:
                raise NoSuchFace(rule, dice.sides, face)
            faces.append(face)
            script[i : i + 1] = [replace(script[i], faces=tuple(rest))] if rest else []
        thrown = self.thrown + dice.count - len(faces)
        faces += [derive_seed(self.seed, n) % dice.sides + 1 for n in range(self.thrown, thrown)]
        return tuple(faces), DiceSource(self.seed, thrown, tuple(script))


def _next_for(rule: RuleId, script: list[Scripted]) -> int | None:
    return next((i for i, due in enumerate(script) if due.rule in (rule, "") and due.faces), None)


def derive_seed(*parts: int | str) -> int:
    """A 48-bit number fixed by its parts, the same on every machine and Python version."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest())
