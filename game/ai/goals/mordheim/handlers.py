"""Keeps a beast that needs a handler, such as a Rat Ogre, in the company of a Hero."""

from msgspec.structs import replace

from game.ai.goals.mordheim.tactics import PRESSING, Errand, Tactics, apart, is_free
from game.engine.records import PieceId, Point
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.psychology import COMPANY, lacks_a_handler
from game.rules.mordheim.warriors import Warrior

_AT_HEEL, _IN_CALL = COMPANY / 2, COMPANY - 1
"""The inches at which the beast follows a Hero, and at which a Hero waits by the beast."""


def is_beast(warrior: Warrior) -> bool:
    return warrior.has("needs-a-handler")


def to_heel(tactics: Tactics, trial: Battle, beast: Warrior, end: Point) -> Errand | None:
    """What he should do instead of a move that would leave him without a handler."""
    if not (tactics.style.weighs_odds and is_beast(beast) and _is_idle(tactics, beast)):
        return None
    there = replace(beast, at=end)
    heroes = [it for it in trial.warriors(beast.seat) if _could_handle(it)]
    if not (heroes and lacks_a_handler(trial, there)):
        return None
    hero = min(heroes, key=lambda it: apart(it, there))
    return Errand(hero.id, f"Keep {beast.name} near {hero.name}, who handles him.", _AT_HEEL)


def minders(tactics: Tactics, movers: list[Warrior]) -> dict[PieceId, Errand]:
    """A beast who cannot move is joined by a Hero who has nothing pressing to do."""
    errands = {}
    for beast in filter(is_beast, tactics.own if tactics.style.weighs_odds else ()):
        staying = (it for it in tactics.own if _could_handle(it) and it not in movers)
        if beast in movers or any(apart(it, beast) <= COMPANY for it in staying):
            continue
        idle = (it for it in movers if it.hero and _is_idle(tactics, it))
        if hero := min(idle, key=lambda it: apart(it, beast), default=None):
            reason = f"{hero.name} keeps near {beast.name}, who is stupid without a Hero."
            errands[hero.id] = Errand(beast.id, reason, _IN_CALL, shoots=False)
    return errands


def _could_handle(warrior: Warrior) -> bool:
    """One who lurks in secret is no company, and going to him would give him away."""
    return warrior.hero and not warrior.secret


def _is_idle(tactics: Tactics, warrior: Warrior) -> bool:
    return is_free(warrior) and tactics.errand(warrior).urgency < PRESSING
