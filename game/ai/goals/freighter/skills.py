"""What sets the three levels apart."""

from dataclasses import dataclass

from game.ai.players import Level


@dataclass(frozen=True)
class Skill:
    courses: int
    """How many courses it samples at each speed: the budget of work for one ship."""
    studied: int
    """How many of the best are then checked for the fire that they would draw."""
    forecasts: int
    """How many of the freighter's next moves it allows for."""
    beginner: bool = False
    """It misjudges the freighter's run, ignores danger, and is hasty with the spy."""
    looks_ahead: bool = False
    """It works out the enemy's grapples in reply, and covers the gaps that its own ships leave."""


SKILLS: dict[Level, Skill] = {
    "easy": Skill(courses=10, studied=1, forecasts=1, beginner=True),
    "normal": Skill(courses=40, studied=16, forecasts=10),
    "hard": Skill(courses=160, studied=60, forecasts=24, looks_ahead=True),
}
