"""The exact odds of one warrior's blows on another, kept for the next time that they are asked."""

from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.mordheim.attacks import Fighter
from game.rules.mordheim.odds import Odds, melee_odds
from game.rules.mordheim.warriors import Stance

_KEPT = 20_000


class Duel(NamedTuple):
    """A round of one warrior's attacks on another, whatever either has been doing this turn."""

    charging: Odds
    standing: Odds
    finishing: float
    """The chance to put him out of action once he is knocked down."""

    def against(self, stance: Stance) -> float:
        """The chance that a charge leaves an enemy in that stance worse off."""
        if stance == "stunned":
            return 1.0
        return self.finishing if stance == "knocked-down" else self.charging.injured


_known: dict[Hashable, Duel] = {}


def duel(attacker: Fighter, defender: Fighter) -> Duel:
    key = _likeness(attacker), _likeness(defender)
    if key not in _known:
        if len(_known) >= _KEPT:
            _known.clear()
        striker, upright = _posed(attacker), _posed(defender)
        _known[key] = Duel(
            melee_odds(_posed(attacker, charging=True), upright),
            melee_odds(striker, upright),
            melee_odds(striker, _posed(defender, "knocked-down")).out_of_action,
        )
    return _known[key]


def _likeness(fighter: Fighter) -> Hashable:
    it, grip, skill = fighter
    return it.profile, it.traits, it.gear, it.wounds_lost, it.frenzied, grip, skill


def _posed(fighter: Fighter, stance: Stance = "standing", *, charging: bool = False) -> Fighter:
    calmed = () if fighter.warrior.frenzied else ("calmed",)
    deeds, conditions = (("charged",), calmed) if charging else ((), (*calmed, "fighting"))
    warrior = replace(fighter.warrior, stance=stance, deeds=deeds, conditions=conditions)
    return fighter._replace(warrior=warrior)


def harm(odds: Odds) -> float:
    """The share of a warrior that some attacks take out, counting what a fall leads to."""
    grazed = odds.wounded - odds.injured
    return odds.out_of_action + 0.65 * odds.stunned + 0.3 * odds.knocked_down + 0.3 * grazed
