"""What is printed on a miniature's card."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from game.engine.records import Record

Element: TypeAlias = Literal["air", "earth", "water", "fire"]
Skill: TypeAlias = Literal[
    "authority",
    "drum",
    "empathy",
    "feint",
    "follow-up",
    "guard",
    "immunity",
    "lackey",
    "leader",
    "leap",
    "marksman",
    "mastery",
    "prescience",
    "reach",
    "stealth",
]
"""Each has the rule card `alkemy.<skill>`. Tough has a level, so it is a field of its own."""
FormulaId: TypeAlias = Literal[
    "winds-influence",
    "violent-gust",
    "prayer-to-stones",
    "litany-of-thorns",
    "walosis-kiss",
    "animal-fury",
    "uchronia",
    "premonition",
]

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=40)]
Score: TypeAlias = Annotated[int, Meta(ge=0, le=30)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=30)]
Inches: TypeAlias = Annotated[float, Meta(gt=0, le=60)]
Row: TypeAlias = tuple[Positive, Positive, Positive, Positive, Positive, Positive]
"""Damage by column, from two swords to two maces."""


class Weapon(Record, frozen=True):
    name: Name
    value: Score
    range: Inches
    damage: Row


class Alchemy(Record, frozen=True):
    element: Element
    stones: Score
    formulas: tuple[FormulaId, ...]
    circle: Literal["outer", "inner"] = "outer"


class Profile(Record, frozen=True, kw_only=True):
    name: Name
    faction: str = ""
    """Left out, it is that of the roster which holds the profile."""
    art: str = "sword"
    cost: Annotated[int, Meta(ge=0, le=999)]
    limit: Positive = 1
    """The most that one warband may field."""
    per_card: Literal[1, 2] = 1
    hero: bool = False
    size: Literal[1, 2, 3] = 2
    ap: Annotated[int, Meta(ge=1, le=9)]
    move: tuple[Inches, Inches, Inches]
    """Walk, charge and run."""
    mind: Score
    reflexes: Score
    combat: Score
    defence: Score
    life: tuple[Positive, Score, Score]
    """White, yellow and red boxes."""
    damage: Row
    tough: Score = 0
    skills: tuple[Skill, ...] = ()
    weapon: Weapon | None = None
    alchemy: Alchemy | None = None

    @property
    def walk(self) -> float:
        return self.move[0]

    @property
    def charge(self) -> float:
        return self.move[1]

    @property
    def run(self) -> float:
        return self.move[2]
