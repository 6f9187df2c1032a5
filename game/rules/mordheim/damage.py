"""What follows a hit: wounding, critical hits, armour, injury and helmets."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.dice import D6, Roll
from game.engine.records import PieceId
from game.rules.mordheim.attacks import (
    HELMET,
    NEVER,
    OUT,
    SEVERITY,
    Attack,
    injury_result,
    plain_hit,
    worse,
)
from game.rules.mordheim.battle import Battle


class Critical(NamedTuple):
    wounds: int
    saveable: bool
    injury_bonus: int
    text: str = ""


ORDINARY = Critical(1, True, 0)


def critical(face: int) -> Critical:
    if face <= 2:
        return Critical(2, True, 0, "two wounds")
    if face <= 4:
        return Critical(2, False, 0, "two wounds and no save")
    return Critical(2, False, 2, "two wounds, no save and +2 to injure")


def suffer_hit(battle: Battle, piece: PieceId, strength: int, source: str, *, fire: bool) -> None:
    """One automatic hit that nobody strikes."""
    suffer(battle, piece, [plain_hit(strength, battle[piece], source, fire=fire)])


def suffer(
    battle: Battle, piece: PieceId, hits: Sequence[Attack], by: PieceId = "", *, melee: bool = False
) -> None:
    """Resolve hits that land together, so that none of them finishes what another began."""
    helpless = melee and battle[piece].fallen
    injuries: list[str] = []
    for hit in hits:
        harm = _wound(battle, piece, hit, by)
        if harm is None:
            continue
        if helpless:
            take_out(battle, piece, by)
            return
        for _ in range(harm.wounds * (2 if hit.fire and battle[piece].has("flammable") else 1)):
            if _lose_wound(battle, piece):
                injuries.append(_roll_injury(battle, piece, hit, harm.injury_bonus, injuries))
    if injuries:
        _injure(battle, piece, max(injuries, key=SEVERITY.index), by)


def _wound(battle: Battle, piece: PieceId, hit: Attack, by: PieceId) -> Critical | None:
    """The harm that a hit does, if it wounds and is not saved."""
    name = battle[piece].name
    if hit.to_wound.needed >= NEVER:
        battle.tell("mordheim.wound", f"{name} is too tough for the {hit.weapon}", piece=piece)
        return None
    text = f"{name} is wounded by the {hit.weapon}", f"{name} is unhurt by the {hit.weapon}"
    roll = battle.roll("mordheim.wound", D6, hit.to_wound, text, piece=by or piece, target=piece)
    if not roll:
        return None
    harm, only_one = ORDINARY, battle.state.phase == "combat"
    if roll.total == 6 and hit.criticals and not (only_one and battle[by].has("critical")):
        if only_one:
            battle.did(by, "critical")
        table = battle.roll("mordheim.critical", D6, None, _critical_text, piece=by, target=piece)
        harm = critical(table.total)
    if harm.saveable and hit.save.needed < NEVER:
        text = f"{name} makes the save", f"{name} fails the save"
        if battle.roll("mordheim.save", D6, hit.save, text, piece=piece):
            return None
    return harm


def _critical_text(roll: Roll) -> str:
    return f"A critical hit: {critical(roll.total).text}"


def _lose_wound(battle: Battle, piece: PieceId) -> bool:
    """Whether it leaves him with none, and so calls for an injury roll."""
    warrior = battle[piece]
    if warrior.wounds_left:
        warrior = battle.change(piece, wounds_lost=warrior.wounds_lost + 1)
    if warrior.wounds_left:
        text = f"{warrior.name} loses a Wound, and has {warrior.wounds_left} left"
        battle.tell("mordheim.injury", text, piece=piece, target=piece, cue="wound")
    return not warrior.wounds_left


def _roll_injury(
    battle: Battle, piece: PieceId, hit: Attack, bonus: int, earlier: Sequence[str]
) -> str:
    """Only the worst counts, so a milder one than an earlier is not told as if it did."""

    def text(roll: Roll) -> str:
        result = injury_result(roll.total + bonus, hit.stuns)
        worst = max([result, *earlier], key=SEVERITY.index)
        result = ("still " * (worst != result) + worst).replace("-", " ")
        return f"Injury to {battle[piece].name}{f' at +{bonus}' if bonus else ''}: {result}"

    roll = battle.roll("mordheim.injury", D6, None, text, piece=piece, target=piece, cue="wound")
    return injury_result(roll.total + bonus, hit.stuns)


def _injure(battle: Battle, piece: PieceId, injury: str, by: PieceId) -> None:
    warrior = battle[piece]
    if injury == OUT:
        take_out(battle, piece, by)
        return
    if injury == "stunned" and warrior.has("undead"):
        battle.tell("mordheim.undead", f"{warrior.name} feels no pain", piece=piece)
        injury = "knocked-down"
    elif injury == "stunned" and warrior.stance != "stunned" and "helmet" in warrior.gear:
        text = f"{warrior.name}'s helmet takes the blow", f"{warrior.name}'s helmet is no help"
        if battle.roll("mordheim.helmet", D6, HELMET, text, piece=piece):
            injury = "knocked-down"
    stance = worse(warrior.stance, injury)
    battle.change(piece, stance=stance)
    if stance == "stunned":
        battle.unmark(piece, "hidden")
    if warrior.frenzied:
        battle.mark(piece, "calmed")
    battle.tell(f"mordheim.{stance}", f"{warrior.name} is {stance.replace('-', ' ')}", piece=piece)
    battle.after_fall(warrior)


def take_out(battle: Battle, piece: PieceId, by: PieceId = "") -> None:
    warrior = battle[piece]
    text = f"{warrior.name} is out of action"
    if by and battle[by].opposes(warrior):
        battle.change(by, kills=battle[by].kills + 1)
        battle.change(piece, felled_by=by)
        text = f"{warrior.name} is put out of action by {battle[by].name}"
    battle.remove(piece, "out-of-action", "mordheim.out-of-action", text)
