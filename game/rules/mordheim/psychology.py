"""Leadership: the leader's example, fear, stupidity and rallying."""

from game.board.measure import within
from game.engine.dice import TWO_D6, Modifier, Target, at_most
from game.engine.records import PieceId, RuleId
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import movement
from game.rules.mordheim.warriors import Warrior

FEAR = "mordheim.fear-test"
COMPANY = 6.0
_FAR = 1000.0


def leading_range(warrior: Warrior) -> float:
    """The inches within which friends may use his Leadership: 0 if he leads nobody now."""
    leads = warrior.has("leader") and warrior.standing and not warrior.secret
    return leads * (2 * COMPANY if warrior.has("commanding") else COMPANY)


def leadership(battle: Battle, warrior: Warrior) -> Target:
    """His own Leadership, or his leader's if that is better and near enough."""
    own = warrior.profile.leadership
    for leader in battle.warriors(warrior.seat) if warrior.at and not warrior.secret else ():
        gain = leader.profile.leadership - own
        reach = leading_range(leader)
        if reach and gain > 0 and leader.seat == warrior.seat and within(warrior, leader, reach):
            led = Modifier(gain, f"{leader.name} leads", "mordheim.leader")
            return at_most(own, f"Leadership {own}", led)
    return at_most(own, f"Leadership {own}")


def is_unshakeable(battle: Battle, warrior: Warrior) -> bool:
    """Whether he takes no psychology test at all."""
    if warrior.has("undead") or warrior.has("fanatic") or warrior.has("bystander"):
        return True
    if not warrior.frenzied or not warrior.at or warrior.secret:
        return False
    return any(map(warrior.opposes, battle.near(warrior, 2 * movement(warrior))))


def keeps_nerve(battle: Battle, piece: PieceId, rule: RuleId, passed: str, failed: str) -> bool:
    """Take a Leadership test. The two sentences follow his name."""
    warrior = battle[piece]
    if is_unshakeable(battle, warrior):
        return True
    text = f"{warrior.name} {passed}", f"{warrior.name} {failed}"
    return bool(battle.roll(rule, TWO_D6, leadership(battle, warrior), text, piece=piece))


def fears(battle: Battle, warrior: Warrior, enemy: Warrior) -> bool:
    exempt = warrior.has("fearsome") or warrior.has("fearless")
    return enemy.has("fearsome") and not exempt and not is_unshakeable(battle, warrior)


def dares(battle: Battle, piece: PieceId, enemy: Warrior) -> bool:
    """Whether he can bring himself to close with an enemy."""
    return not fears(battle, battle[piece], enemy) or keeps_nerve(
        battle, piece, FEAR, f"dares to face {enemy.name}", f"shrinks from {enemy.name}"
    )


def stand_against(battle: Battle, piece: PieceId, enemy: Warrior) -> None:
    """One who is rushed by something he fears must test, or hit only on a 6 this round."""
    warrior = battle[piece]
    if warrior.standing and not warrior.has("afraid") and fears(battle, warrior, enemy):
        passed, failed = f"stands up to {enemy.name}", f"is afraid of {enemy.name}"
        if not keeps_nerve(battle, piece, FEAR, passed, failed):
            battle.did(piece, "afraid")


def lacks_a_handler(battle: Battle, warrior: Warrior) -> bool:
    if not warrior.has("needs-a-handler"):
        return False
    near = battle.near(warrior, COMPANY) if warrior.at and not warrior.secret else []
    return not any(it.hero and it.seat == warrior.seat for it in near)


def check_stupidity(battle: Battle, piece: PieceId) -> None:
    battle.unmark(piece, "stupefied")
    warrior = battle[piece]
    stupid = warrior.has("stupid") or lacks_a_handler(battle, warrior)
    passed, failed = "keeps his wits", "sinks into a stupor"
    if stupid and not keeps_nerve(battle, piece, "mordheim.stupidity-test", passed, failed):
        battle.mark(piece, "stupefied")


def try_to_rally(battle: Battle, piece: PieceId) -> None:
    warrior = battle[piece]
    near = (it for it in battle.near(warrior, _FAR) if it.seat is not None)
    nearest = next((it for it in near if it.standing and not it.has("hidden")), None)
    if nearest is not None and warrior.opposes(nearest):
        text = f"{warrior.name} cannot rally with {nearest.name} so close"
        battle.tell("mordheim.rally", text, piece=piece)
    elif keeps_nerve(battle, piece, "mordheim.rally", "rallies", "fails to rally"):
        battle.change(piece, stance="standing")
        battle.did(piece, "rallied")
