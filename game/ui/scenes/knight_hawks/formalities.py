"""The questions that leave a player nothing to choose, and so are answered for him."""

from collections import Counter

from game.engine.actions import Action
from game.rules.knight_hawks.actions import SUGGESTED
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, Battle
from game.rules.knight_hawks.combat import DeclareFire
from game.rules.knight_hawks.repair import PlanRepairs, open_jobs
from game.rules.knight_hawks.tables import weapon_of
from game.rules.knight_hawks.weapons import aims


def only_answer(battle: Battle) -> Action | None:
    match battle.state.steps[-1]:
        case DeclareFire() if battle.state.phase == DEFENSIVE_FIRE and _fire_is_free(battle):
            return SUGGESTED
        case PlanRepairs() if all(len(open_jobs(it)) < 2 for it in battle.fleet(battle.state.seat)):
            return SUGGESTED
    return None


def _fire_is_free(battle: Battle) -> bool:
    """Whether each weapon has one target, costs no ammunition, and has no reason to hold."""
    shots = [it.shot for it in aims(battle)]
    return max(Counter((it.ship, it.weapon) for it in shots).values()) == 1 and all(
        "LTD" not in weapon_of(it.weapon).limits and battle.priority(battle.pieces[it.target])
        for it in shots
    )
