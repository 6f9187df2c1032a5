"""The exact odds of one warrior's blows on another, kept for the next time that they are asked."""

from collections.abc import Hashable

from msgspec.structs import replace

from game.rules.mordheim.attacks import Fighter
from game.rules.mordheim.odds import Odds, melee_odds

_KEPT = 20_000
_known: dict[Hashable, Odds] = {}


def blows(attacker: Fighter, defender: Fighter, *, charging: bool = False) -> Odds:
    """A round of his attacks, whatever either has been doing this turn."""
    key = _likeness(attacker), _likeness(defender), charging
    if key not in _known:
        if len(_known) >= _KEPT:
            _known.clear()
        _known[key] = melee_odds(_rested(attacker, charging), _rested(defender, False))
    return _known[key]


def _likeness(fighter: Fighter) -> Hashable:
    it, grip, skill = fighter
    return it.profile, it.traits, it.gear, it.stance, it.wounds_lost, it.conditions, grip, skill


def _rested(fighter: Fighter, charging: bool) -> Fighter:
    warrior = replace(fighter.warrior, deeds=("charged",) * charging)
    if charging:
        fresh = tuple(it for it in warrior.conditions if it != "fighting")
        warrior = replace(warrior, conditions=fresh)
    return fighter._replace(warrior=warrior)


def harm(odds: Odds) -> float:
    """The share of a warrior that some attacks take out, counting what a fall leads to."""
    grazed = odds.wounded - odds.injured
    return odds.out_of_action + 0.65 * odds.stunned + 0.3 * odds.knocked_down + 0.3 * grazed
