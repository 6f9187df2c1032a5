"""The eight formulas: what each needs, what it does and how it can be improved."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from game.rules.alkemy.battle import Battle
from game.rules.alkemy.damage import Wound, heal
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.profiles import FormulaId


class Boost(Struct, frozen=True):
    """An improvement other than a further target."""

    label: str
    stones: int
    repeats: bool = True


class Formula(Struct, frozen=True):
    name: str
    summary: str
    level: int
    components: int
    range: float
    """To its target; for an aura, how far it spreads."""
    on: Literal["enemy", "friend", "aura"]
    """One cast on an enemy is rolled against that enemy's Mind. The others need no roll."""
    work: Callable[[Battle, Miniature, Miniature, int], None]
    """Takes the caster, one target, and how many times the boost was bought."""
    target_stones: int = 0
    """The price of each further target; 0 where there can be none."""
    boost: Boost | None = None

    def spread(self, boosts: int) -> float:
        """How far an aura goes, once it has been widened so many times."""
        return self.range + boosts


def _winds_influence(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    battle.change(target.id, winded=True)
    _tell(battle, "winds-influence", f"The wind drags at {target.name}", caster, target)


def _violent_gust(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    battle.change(target.id, down=True)
    _tell(battle, "violent-gust", f"The gust throws {target.name} down", caster, target)


def _prayer(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    reach = max(caster.prayer, FORMULAS["prayer-to-stones"].spread(boosts))
    battle.change(caster.id, prayer=reach)
    text = f"{caster.name} and friends within {reach:g}″ grow as hard as stone"
    _tell(battle, "prayer-to-stones", text, caster, target)


def _thorns(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    lasting = 0 if target.thorns_fading else target.thorns
    battle.change(target.id, thorns=max(lasting, 1 + boosts), thorns_fading=False)
    _tell(battle, "litany-of-thorns", f"Thorns close about {target.name}", caster, target)


def _kiss(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    _tell(battle, "walosis-kiss", f"Walosi's Kiss touches {target.name}", caster, target)
    heal(battle, target, 1 + boosts)


def _fury(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    _tell(battle, "animal-fury", f"{caster.name}'s pain falls on {target.name}", caster, target)
    if caster.yellow_ticked:
        battle.then(Wound(target.id, caster.yellow_ticked))


def _uchronia(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    battle.change(target.id, uchronia="stored-turn" if boosts else target.uchronia or "once")
    _tell(battle, "uchronia", f"Time bends about {target.name}", caster, target)


def _premonition(battle: Battle, caster: Miniature, target: Miniature, boosts: int) -> None:
    reach = max(caster.premonition, FORMULAS["premonition"].spread(boosts))
    battle.change(caster.id, premonition=reach)
    text = f"{caster.name} and friends within {reach:g}″ sense what is coming"
    _tell(battle, "premonition", text, caster, target)


def _tell(
    battle: Battle, formula: FormulaId, text: str, caster: Miniature, target: Miniature
) -> None:
    detail = FORMULAS[formula].summary
    battle.tell(
        f"alkemy.{formula}", text, piece=caster.id, target=target.id, cue="spell", detail=detail
    )


_WIDER = Boost("Spread it 1″ further", 1)

FORMULAS: dict[FormulaId, Formula] = {
    "winds-influence": Formula(
        "Wind's Influence",
        "This turn: a penalty die on Reflexes, and close combat damage one column left",
        level=0,
        components=1,
        range=8,
        on="enemy",
        work=_winds_influence,
        target_stones=2,
    ),
    "violent-gust": Formula(
        "Violent Gust",
        "Down, at Defence 8 and helpless, until it pays 1 AP to stand",
        level=2,
        components=2,
        range=8,
        on="enemy",
        work=_violent_gust,
        target_stones=2,
    ),
    "prayer-to-stones": Formula(
        "Prayer to Stones",
        "+1 Tough until the caster is wounded",
        level=0,
        components=3,
        range=2,
        on="aura",
        work=_prayer,
        boost=_WIDER,
    ),
    "litany-of-thorns": Formula(
        "Litany of Thorns",
        "Whoever wounds it in base contact takes damage too",
        level=2,
        components=3,
        range=8,
        on="friend",
        work=_thorns,
        target_stones=1,
        boost=Boost("Deal 1 more damage", 2),
    ),
    "walosis-kiss": Formula(
        "Walosi's Kiss",
        "Heals damage",
        level=0,
        components=3,
        range=8,
        on="friend",
        work=_kiss,
        target_stones=2,
        boost=Boost("Heal 1 more", 2),
    ),
    "animal-fury": Formula(
        "Animal Fury",
        "1 damage for each yellow box that the caster has lost",
        level=2,
        components=2,
        range=8,
        on="enemy",
        work=_fury,
        target_stones=2,
    ),
    "uchronia": Formula(
        "Uchronia",
        "May re-roll one die",
        level=0,
        components=2,
        range=10,
        on="friend",
        work=_uchronia,
        target_stones=1,
        boost=Boost("Make it last for every roll of a turn", 3, repeats=False),
    ),
    "premonition": Formula(
        "Premonition",
        "Free reactions at 0 AP, until the caster's concentration is gone",
        level=2,
        components=3,
        range=4,
        on="aura",
        work=_premonition,
        boost=_WIDER,
    ),
}
