"""Catching fire, burning and being put out."""

from game.engine.dice import D6, at_least, risking
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.damage import suffer_hit
from game.rules.mordheim.warriors import Warrior

CATCHES = at_least(4, "Catching fire")
GOES_OUT = at_least(4, "Beating out flames")
STRENGTH = 4


def may_only_move(warrior: Warrior) -> Refusal:
    """For any other order to one who is burning."""
    return Refusal("mordheim.fire", f"{warrior.name} is on fire and may only move.")


def ignite(battle: Battle, piece: PieceId) -> None:
    """Roll to see whether a hit from fire sets him alight."""
    warrior = battle[piece]
    if warrior.fate or warrior.has("ablaze"):
        return
    text = f"The flames take hold of {warrior.name}", f"The flames die on {warrior.name}"
    if battle.roll("mordheim.fire", D6, risking("catches fire", CATCHES), text, piece=piece):
        battle.mark(piece, "ablaze")
        text_ablaze = f"{warrior.name} is ablaze"
        battle.tell("mordheim.fire", text_ablaze, piece=piece, target=piece, cue="fire")


def burn(battle: Battle, piece: PieceId) -> None:
    """In his recovery phase: he tries to put himself out, then each friend beside him does."""
    warrior = battle[piece]
    near = battle.near(warrior, BESIDE) if warrior.at else []
    friends = [it for it in near if it.seat == warrior.seat and it.standing and not it.touching]
    for helper in (warrior, *(it for it in friends if not it.has("animal"))):
        whose = "the flames" if helper is warrior else f"the flames on {warrior.name}"
        text = f"{helper.name} beats out {whose}", f"{helper.name} cannot beat out {whose}"
        if battle.roll("mordheim.douse", D6, GOES_OUT, text, piece=helper.id, target=piece):
            battle.unmark(piece, "ablaze")
            return
    battle.did(piece, "burning")
    battle.tell("mordheim.fire", f"{warrior.name} burns", piece=piece, target=piece, cue="fire")
    suffer_hit(battle, piece, STRENGTH, "fire", fire=True)
