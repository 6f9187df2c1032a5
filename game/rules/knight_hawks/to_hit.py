"""The chance to hit, itemised."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.engine.dice import Modifier, Target
from game.engine.errors import BadInput
from game.engine.wording import counted, with_article
from game.rules.knight_hawks.tables import DEFENSES, INTERCEPTORS, MASK, WEAPONS

ALWAYS_HITS, ALWAYS_MISSES_ABOVE = 5, 95


class Attack(NamedTuple):
    """All that bears on one roll to hit. Whatever does not affect the weapon is ignored."""

    weapon: str
    range: int = 0
    head_on: bool = False
    defenses: tuple[str, ...] = ()
    interceptors: int = 0
    evading_mr: int = 0
    from_mask: bool = False
    bad_control: bool = False


@lru_cache(maxsize=4096)
def to_hit(attack: Attack) -> Target:
    weapon, column = WEAPONS[attack.weapon], _column(attack)
    modifiers = (
        Modifier(
            -5 * attack.range * ("RD" in weapon.limits),
            f"Range, {counted(attack.range, 'hex')}",
            "hawks.range",
        ),
        Modifier(10 * (attack.head_on and "FF" in weapon.limits), "Head-on shot", "hawks.arc"),
        Modifier(
            -weapon.interceptor * attack.interceptors,
            counted(attack.interceptors, "interceptor"),
            "hawks.interceptors",
        ),
        Modifier(-5 * attack.evading_mr * weapon.evadable, "Target evading", "hawks.evasion"),
        Modifier(-10 * attack.bad_control, "Combat control damaged", "hawks.combat-control"),
    )
    if column not in DEFENSES:
        reason = "Against no defense"
    else:
        cover = with_article(DEFENSES[column].name)
        reason = f"Against {cover}" if column in attack.defenses else f"Firing out of {cover}"
    felt = tuple(it for it in modifiers if it.value)
    return Target(weapon.to_hit[column], reason, felt, True, (ALWAYS_HITS, ALWAYS_MISSES_ABOVE))


@lru_cache(maxsize=4096)
def percent(attack: Attack) -> int:
    return to_hit(attack).needed


def is_halved(attack: Attack) -> bool:
    """Whether a screen halves the hull damage of a hit."""
    column = _column(attack)
    return column in DEFENSES and attack.weapon in DEFENSES[column].halves


def attack_from_figures(
    weapon: str,
    hexes: int,
    *,
    head_on: bool = False,
    defenses: Iterable[str] = (),
    interceptors: int = 0,
    evading_mr: int = 0,
    from_mask: bool = False,
    bad_control: bool = False,
) -> Attack:
    """An attack as a person types it, or a `BadInput` that says what is wrong with it."""
    code = weapon.strip().upper()
    if code not in WEAPONS:
        raise BadInput(f"weapon: unknown weapon '{weapon}'; choose from {', '.join(WEAPONS)}")
    if not 0 <= hexes <= WEAPONS[code].range:
        reach = f"{with_article(WEAPONS[code].name)} reaches 0 to {WEAPONS[code].range} hexes"
        raise BadInput(f"range: {reach}, not {hexes}")
    named = [it.strip().upper() for it in defenses if it.strip().upper() not in ("", "NONE")]
    if strange := [it for it in named if it not in DEFENSES]:
        known = ", ".join(DEFENSES)
        raise BadInput(f"defenses: unknown defense '{strange[0]}'; choose from {known}")
    if len({it for it in named if DEFENSES[it].powered}) > 1:
        raise BadInput("defenses: only one of PS, ES and SS can be on at a time")
    if interceptors < 0 or evading_mr < 0:
        raise BadInput(f"{'icm' if interceptors < 0 else 'evading'}: the number cannot be negative")
    columns = tuple(it for it in named if it != INTERCEPTORS)
    return Attack(code, hexes, head_on, columns, interceptors, evading_mr, from_mask, bad_control)


def _column(attack: Attack) -> str:
    """The defense that counts: one that attracts the weapon, or else the best."""
    for defense in attack.defenses:
        if attack.weapon in DEFENSES[defense].attracts:
            return defense
    columns = attack.defenses
    if attack.from_mask and attack.weapon in DEFENSES[MASK].halves:
        columns += (MASK,)
    return min(columns, key=WEAPONS[attack.weapon].to_hit.__getitem__, default="none")
