"""A miniature in play."""

from typing import Literal

from game.board.bases import Based
from game.engine.records import PieceId, Seat
from game.rules.alkemy.dice import Colour
from game.rules.alkemy.profiles import Profile, Skill

RADIUS = 0.6
DEFENCE_WHEN_DOWN = 8


class Miniature(Based, frozen=True, kw_only=True):
    """A removed miniature stays among the pieces, with no life left and no place."""

    seat: Seat
    profile: Profile
    card: str
    """Miniatures on one card deploy and activate together."""
    radius: float = RADIUS
    damage: int = 0
    """The life boxes ticked."""
    ap: int = 0
    foes: tuple[PieceId, ...] = ()
    """Its adversaries: the enemies with which it is in combat."""

    activated: bool = False
    """Its card has been used this turn."""
    active: bool = False
    """It is in the middle of an activation, and has not stopped."""
    actions: int = 0
    """How many it has declared in that activation."""
    halted: bool = False
    """It ran or charged, and cannot move again this turn."""
    stumbled: bool = False
    """Its charge fell short, so it cannot attack this turn."""
    used: tuple[str, ...] = ()
    """The skills and formulas that it has used this turn, once for each use."""
    daunted: tuple[PieceId, ...] = ()
    """The enemies whose Immunity has stopped its charge this turn."""
    has_struck: bool = False
    """It has made a combat or shooting roll in this game."""

    stones: int = 0
    components: int = 0
    concentration: int = 0
    prayer: float = 0.0
    """The reach in inches of its Prayer to Stones, while that lasts."""
    premonition: float = 0.0
    """The reach in inches of its Premonition, while that lasts."""

    down: bool = False
    winded: bool = False
    """It is under Wind's Influence."""
    thorns: int = 0
    """What a Litany of Thorns deals to whoever wounds it in contact."""
    thorns_fading: bool = False
    uchronia: Literal["", "once", "stored-turn", "this-turn"] = ""
    """Its re-roll: one die once, or one of every roll in the turn when it is first used."""

    @property
    def height(self) -> float:
        return self.profile.size

    @property
    def life(self) -> int:
        """The boxes still unticked."""
        return sum(self.profile.life) - self.damage

    @property
    def colour(self) -> Colour:
        return self.colour_after(0)

    def colour_after(self, damage: int) -> Colour:
        white, yellow, _ = self.profile.life
        ticked = self.damage + damage
        return "white" if ticked < white else "yellow" if ticked < white + yellow else "red"

    @property
    def yellow_ticked(self) -> int:
        white, yellow, _ = self.profile.life
        return max(0, min(yellow, self.damage - white))

    @property
    def defence(self) -> int:
        return DEFENCE_WHEN_DOWN if self.down else self.profile.defence

    def has(self, skill: Skill) -> bool:
        return skill in self.profile.skills
