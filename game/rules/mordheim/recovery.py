"""The recovery phase: stupidity tests, standing up, rallying and burning."""

from game.engine.records import PieceId, Seat
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.fire import burn
from game.rules.mordheim.hiding import spot_the_hidden
from game.rules.mordheim.psychology import check_stupidity, try_to_rally

_DULL = frozenset(("stupid", "needs-a-handler"))


def recover_all(battle: Battle, seat: Seat) -> None:
    """The fallen rise before the fleeing test, the leader first, so that he can rally them.
    Fires come last, when all who could help are on their feet."""
    own = [it for it in battle.everyone() if it.seat == seat and not it.fate]
    for warrior in own:
        if warrior.has_any(_DULL):
            check_stupidity(battle, warrior.id)
    ailing = [it for it in own if not it.standing]
    for warrior in sorted(ailing, key=lambda it: (it.stance == "fleeing", not it.has("leader"))):
        _rise_or_rally(battle, warrior.id)
    for warrior in own:
        if "ablaze" in warrior.conditions and not battle.decided:
            burn(battle, warrior.id)
    spot_the_hidden(battle)


def recover(battle: Battle, piece: PieceId) -> None:
    """For one who is on nobody's side."""
    _rise_or_rally(battle, piece)
    if battle[piece].has("ablaze"):
        burn(battle, piece)


def _rise_or_rally(battle: Battle, piece: PieceId) -> None:
    warrior = battle[piece]
    match warrior.stance:
        case "stunned":
            battle.change(piece, stance="knocked-down")
            battle.tell("mordheim.recovery", f"{warrior.name} comes round, still down", piece=piece)
        case "knocked-down":
            battle.change(piece, stance="standing")
            battle.did(piece, "stood-up")
            battle.tell("mordheim.recovery", f"{warrior.name} stands up", piece=piece)
        case "fleeing" if warrior.at:
            try_to_rally(battle, piece)
