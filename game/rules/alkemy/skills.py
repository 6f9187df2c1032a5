"""What skills and lasting formulas do to a miniature's figures, where it now stands."""

from game.board.measure import within
from game.engine.dice import Modifier
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.dice import Throw
from game.rules.alkemy.miniatures import Miniature

DRUM_RANGE = 6
WIND = Modifier(-1, "Wind's Influence", "alkemy.winds-influence")


def mind(battle: Battle, miniature: Miniature) -> Modifier:
    """Its own Mind, or that of a Leader near enough to lend a better one."""
    best = Modifier(miniature.profile.mind, "Mind", "alkemy.dice")
    for friend in battle.friends(miniature):
        lent = friend.profile.mind
        if friend.has("leader") and lent > best.value and within(miniature, friend, lent):
            best = Modifier(lent, f"{friend.name}'s Mind", "alkemy.leader")
    return best


def mind_throw(battle: Battle, miniature: Miniature) -> Throw:
    return Throw(miniature.colour, (mind(battle, miniature),))


def reflexes_throw(miniature: Miniature, *extras: Modifier) -> Throw:
    reflexes = Modifier(miniature.profile.reflexes, "Reflexes", "alkemy.dice")
    return Throw(miniature.colour, (reflexes,), (*extras, WIND) if miniature.winded else extras)


def tough(battle: Battle, miniature: Miniature) -> int:
    prayed_for = any(
        it.prayer and within(it, miniature, it.prayer) for it in battle.on_table(miniature.seat)
    )
    return miniature.profile.tough + prayed_for


def hears_drum(battle: Battle, miniature: Miniature) -> bool:
    return any(
        it.has("drum") and it.colour != "red" and within(it, miniature, DRUM_RANGE)
        for it in battle.on_table(miniature.seat)
    )


def forewarned(battle: Battle, miniature: Miniature) -> bool:
    """Whether a Premonition lets it react although it is inactive."""
    return not miniature.ap and any(
        it.premonition and within(it, miniature, it.premonition)
        for it in battle.on_table(miniature.seat)
    )


def can_react(battle: Battle, miniature: Miniature) -> bool:
    return not miniature.down and (miniature.ap > 0 or forewarned(battle, miniature))


def pay_to_react(battle: Battle, miniature: Miniature) -> None:
    """A reaction costs 1 AP. One that is allowed at 0 AP is free."""
    battle.change(miniature.id, ap=max(0, miniature.ap - 1))
