"""A warrior: his profile, and how he stands in the battle."""

from typing import Literal, TypeAlias

from game.board.bases import Based
from game.engine.records import PieceId, Record, Seat

Stance: TypeAlias = Literal["standing", "knocked-down", "stunned", "fleeing"]
Fate: TypeAlias = Literal["", "out-of-action", "fled", "left", "routed"]
ABSENT = "absent"
"""The condition of one who found no room to deploy, and so gains no experience."""


def base_radius(millimetres: float) -> float:
    """The radius in inches of a base so many millimetres across."""
    return round(millimetres / 25.4 / 2, 4)


class Profile(Record, frozen=True):
    movement: int
    weapon_skill: int
    ballistic_skill: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    leadership: int


class Warrior(Based, frozen=True, kw_only=True, tag="mordheim.warrior"):
    rank: str
    profile: Profile
    traits: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    hero: bool = False
    group: str = ""
    """A henchman's group, which gains experience as one."""
    experience: int = 0
    radius: float = base_radius(20)

    heading: float | None = None
    """The direction of his last move, in radians: straight ahead, should he turn stupid."""
    known_to: Seat | None = None
    """The only seat that knows where he is, while that is a secret."""
    stance: Stance = "standing"
    fate: Fate = ""
    """How he left the battle for good."""
    wounds_lost: int = 0
    touching: tuple[PieceId, ...] = ()
    """The enemies in base contact."""
    grip: tuple[str, ...] = ()
    """What he would rather hold in a fight, if not the first that he carries."""
    conditions: tuple[str, ...] = ()
    """What lasts until a rule ends it: "hidden", "ablaze"."""
    deeds: tuple[str, ...] = ()
    """What is forgotten when this player turn ends: "ran", "stood-up"."""
    spent: float = 0.0
    """The inches of movement used this turn."""
    fired: dict[str, int] = {}
    """The turn in which each weapon that needs loading was last fired."""
    kills: int = 0
    felled_by: PieceId = ""

    def has(self, mark: str) -> bool:
        """Whether it is one of his traits, conditions or deeds."""
        return mark in self.deeds or mark in self.conditions or mark in self.traits

    def has_any(self, marks: frozenset[str]) -> bool:
        return not marks.isdisjoint(self.deeds + self.conditions + self.traits)

    @property
    def standing(self) -> bool:
        """On his feet and not fleeing."""
        return self.stance == "standing"

    @property
    def fallen(self) -> bool:
        return self.stance in ("knocked-down", "stunned")

    @property
    def secret(self) -> bool:
        return self.known_to is not None

    @property
    def wounds_left(self) -> int:
        return self.profile.wounds - self.wounds_lost

    @property
    def frenzied(self) -> bool:
        return "frenzied" in self.traits and "calmed" not in self.conditions

    @property
    def first_round(self) -> bool:
        """Whether he has yet to fight a round of his present combat."""
        return "fighting" not in self.conditions

    def opposes(self, other: "Warrior") -> bool:
        return self.seat is not None and other.seat is not None and self.seat != other.seat
