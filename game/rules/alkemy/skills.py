"""What skills and lasting formulas do to a miniature's figures, where it now stands."""

from operator import attrgetter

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
    for friend in [it for it in battle.pieces.values() if "leader" in it.profile.skills]:
        lent = friend.profile.mind
        if lent > best.value and _reaches(friend, miniature, lent):
            best = Modifier(lent, f"{friend.name}'s Mind", "alkemy.leader")
    return best


def mind_throw(battle: Battle, miniature: Miniature) -> Throw:
    return Throw(miniature.colour, (mind(battle, miniature),))


def reflexes_throw(miniature: Miniature, *extras: Modifier) -> Throw:
    reflexes = Modifier(miniature.profile.reflexes, "Reflexes", "alkemy.dice")
    return Throw(miniature.colour, (reflexes,), (*extras, WIND) if miniature.winded else extras)


def tough(battle: Battle, miniature: Miniature) -> int:
    praying = filter(attrgetter("prayer"), battle.pieces.values())
    return miniature.profile.tough + any(_reaches(it, miniature, it.prayer) for it in praying)


def hears_drum(battle: Battle, miniature: Miniature) -> bool:
    drummers = [it for it in battle.pieces.values() if "drum" in it.profile.skills]
    return any(it.colour != "red" and _reaches(it, miniature, DRUM_RANGE) for it in drummers)


def forewarned(battle: Battle, miniature: Miniature) -> bool:
    """Whether a Premonition lets it react although it is inactive."""
    seers = filter(attrgetter("premonition"), battle.pieces.values())
    return not miniature.ap and any(_reaches(it, miniature, it.premonition) for it in seers)


def _reaches(source: Miniature, miniature: Miniature, inches: float) -> bool:
    """Whether an aura takes in a miniature. It helps only its own side."""
    friendly = source.seat == miniature.seat and source.at is not None
    return friendly and within(source, miniature, inches)


def can_react(battle: Battle, miniature: Miniature) -> bool:
    return not miniature.down and (miniature.ap > 0 or forewarned(battle, miniature))


def reaction_price(miniature: Miniature) -> str:
    return "1 AP" if miniature.ap else "Free"


def pay_to_react(battle: Battle, miniature: Miniature) -> None:
    """A reaction costs 1 AP. One that is allowed at 0 AP is free."""
    battle.change(miniature.id, ap=max(0, miniature.ap - 1))
