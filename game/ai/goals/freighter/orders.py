"""The decisions besides courses: the spy, volleys and repairs."""

from random import Random

from game.ai.goals.freighter.prospects import is_lost
from game.ai.goals.freighter.skills import Skill
from game.ai.players import Choice
from game.board.hexes import ahead
from game.engine.wording import a_chance
from game.rules.knight_hawks.actions import DONE, Fire, Shot
from game.rules.knight_hawks.advice import best_volley, chance_to_destroy
from game.rules.knight_hawks.movement import OFF_MAP_LIMIT
from game.rules.knight_hawks.repair import suggested_plan, urgency
from game.rules.knight_hawks.ships import FIRE, HULL, Ship
from game.rules.knight_hawks.tables import weapon_of
from game.rules.knight_hawks.weapons import Aim, aims, firing_seat
from game.scenarios.freighter.convoy import CALL_SPY, PIRATES, Convoy
from game.scenarios.freighter.spy import spy_chance, spy_is_ready
from game.scenarios.freighter.victory import can_escape

_MOVES_HOME = 8
"""About how long the pirates need to fly the freighter out once they have it."""
_MAY_DESTROY = 0.25
"""The chance of destroying the freighter at which the spy goes first."""


def time_the_spy(battle: Convoy, skill: Skill) -> Choice | None:
    """Call him in the pirates' own go if waiting has more to lose than to gain."""
    if battle.state.seat != PIRATES or not spy_is_ready(battle):
        return None
    turn, freighter = battle.state.turn, battle.freighter
    chance = spy_chance(turn)
    odds = f"The spy has {a_chance(chance)}"
    if chance >= (0.1 if skill.beginner else 0.9):
        return Choice(CALL_SPY, f"{odds}, which is good enough.")
    if chance >= 0.7 and 0 <= int(battle.option("reinforcement_turn")) - turn < _MOVES_HOME:
        return Choice(CALL_SPY, f"{odds}, and the reinforcements are near.")
    if chance >= 0.3 and int(battle.option("max_turns")) - turn < _MOVES_HOME:
        return Choice(CALL_SPY, f"{odds}, and time is running out.")
    drift = ahead(freighter.hex, freighter.facing, freighter.speed)
    if battle.hexes_off_map(drift) > OFF_MAP_LIMIT - 5 and battle.hexes_off_map(freighter.hex):
        return Choice(CALL_SPY, f"{odds}, and the freighter may soon be lost in deep space.")
    return None


def open_fire(battle: Convoy, skill: Skill, rng: Random) -> Choice:
    if skill.beginner:
        shots = [it.shot for it in aims(battle) if it.shot.target != battle.facts.freighter]
        rng.shuffle(shots)
        return _fire(_one_each(shots), "Fire everything that can reach a warship.")
    volley = best_volley(battle).shots
    if skill.looks_ahead:
        # Lesser missiles go first, to draw the interceptors off the torpedoes.
        volley = tuple(sorted(volley, key=lambda it: weapon_of(it.weapon).interceptor))
        if is_lost(battle, firing_seat(battle)) and (last := _last_resort(battle, volley)):
            return last
        if beams := _idle_beams(battle, volley):
            return _fire(_one_each([*volley, *beams]), "Idle beams may slow the freighter.")
    sparing = ", sparing the freighter" * (firing_seat(battle) != battle.holder)
    return _fire(volley, f"Each weapon fires where it should do most{sparing}.")


def plan_repairs(battle: Convoy, skill: Skill, rng: Random) -> Choice:
    def rank(ship: Ship, system: str) -> float:
        if skill.beginner:
            return rng.random() + (system in (FIRE, HULL))
        return urgency(ship, system)

    reason = "Each ship gives its most pressing job all the points that it can use."
    return Choice(suggested_plan(battle, rank), reason)


def _at_freighter(battle: Convoy) -> list[Aim]:
    return [it for it in aims(battle) if it.shot.target == battle.facts.freighter]


def _last_resort(battle: Convoy, volley: tuple[Shot, ...]) -> Choice | None:
    """Every shot at the freighter, but not before a spy who could take it has had his try."""
    if not (aimed := _at_freighter(battle)):
        return None
    if firing_seat(battle) == PIRATES and spy_is_ready(battle):
        attacks = {(it.shot.ship, it.shot.weapon): it.attack for it in aimed}.values()
        risky = chance_to_destroy(battle.freighter, attacks) >= _MAY_DESTROY
        if battle.state.seat == PIRATES and (risky or can_escape(battle)):
            odds = a_chance(spy_chance(battle.state.turn))
            return Choice(CALL_SPY, f"The spy has {odds}. If he fails, fire on the freighter.")
        if risky:
            return None  # He cannot be called in defensive fire.
    shots = _one_each([*volley, *(it.shot for it in aimed)])
    return _fire(shots, "The freighter must be stopped, even by fire.")


def _idle_beams(battle: Convoy, volley: tuple[Shot, ...]) -> list[Shot]:
    """Those that could slow a sound freighter. None fires while it lies still or has boarders,
    since its takers must fly it home."""
    freighter, busy = battle.freighter, {(it.ship, it.weapon) for it in volley}
    sound = freighter.damage < freighter.profile.hp / 5 and freighter.adf > 0
    if not (sound and freighter.speed) or battle.boarders:
        return []
    shots = (it.shot for it in _at_freighter(battle))
    return [
        it for it in shots if (it.ship, it.weapon) not in busy and weapon_of(it.weapon).damage == 1
    ]


def _one_each(shots: list[Shot]) -> tuple[Shot, ...]:
    """The last shot listed for each weapon."""
    return tuple({(it.ship, it.weapon): it for it in shots}.values())


def _fire(shots: tuple[Shot, ...], reason: str) -> Choice:
    if not shots:
        return Choice(DONE, "Hold fire: any shot would be wasted, or could destroy the freighter.")
    return Choice(Fire(shots), reason)
