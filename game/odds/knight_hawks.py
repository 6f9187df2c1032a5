"""One Knight Hawks shot."""

from collections import Counter

from game.odds.calculators import Answer, Calculator, Field
from game.rules.knight_hawks.tables import DEFENSES, INTERCEPTORS, WEAPONS, band_for
from game.rules.knight_hawks.to_hit import Attack, attack_from_figures, to_hit

_LONGEST_SHOT = max(it.range for it in WEAPONS.values() if not it.laid)
_WEAPON_NAMES = {code: it.name.capitalize() for code, it in WEAPONS.items()}
_DEFENSE_NAMES = {code: it.name for code, it in DEFENSES.items() if code != INTERCEPTORS}
_POWERED = tuple(code for code, it in DEFENSES.items() if it.powered)
_MAY_NOT_MATTER = {
    "head_on": "Head-on shot",
    "interceptors": "Interceptors",
    "evading_mr": "Target evading",
    "from_mask": "Firing out of a masking screen",
}


def work_out(
    weapon: str,
    range: int,
    head_on: bool,
    defenses: tuple[str, ...],
    icm: int,
    evading_mr: int,
    from_mask: bool,
    bad_control: bool,
) -> Answer:
    attack = attack_from_figures(
        weapon,
        range,
        head_on=head_on,
        defenses=defenses,
        interceptors=icm,
        evading_mr=evading_mr,
        from_mask=from_mask,
        bad_control=bad_control,
    )
    target = to_hit(attack)
    working = (
        (target.reason, f"{target.base}%"),
        *((it.reason, f"{it.value:+}") for it in target.modifiers),
        *((name, "no effect") for name in _ignored(attack)),
        ("To hit", f"{target.needed}%"),
    )
    return Answer({"hit_percent": target.needed}, working, _outcomes(weapon, target.needed / 100))


def _ignored(attack: Attack) -> list[str]:
    """What was asked for, but does not bear on this shot."""
    plain, target = Attack(attack.weapon), to_hit(attack)
    return [
        name
        for field, name in _MAY_NOT_MATTER.items()
        if (without := attack._replace(**{field: getattr(plain, field)})) != attack
        and to_hit(without) == target
    ]


def _outcomes(weapon: str, hit: float) -> tuple[tuple[str, float], ...]:
    rolls = Counter(band_for(roll + WEAPONS[weapon].table).result for roll in range(1, 101))
    hull, double = rolls["hull"] / 100, rolls["double-hull"] / 100
    return (
        ("Miss", 1 - hit),
        ("Hit on a system, or else the hull", hit * (1 - hull - double)),
        ("Hull hit", hit * hull),
        ("Hull hit, doubled", hit * double),
    )


CALCULATOR = Calculator(
    "Knight Hawks",
    "Does a shot hit?",
    (
        Field("weapon", "Weapon", "LC", tuple(WEAPONS), names=_WEAPON_NAMES),
        Field("range", "Range in hexes", 0, bounds=(0, _LONGEST_SHOT)),
        Field("head_on", "Head-on shot", False),
        Field(
            "defenses",
            "Target's defenses",
            (),
            tuple(DEFENSES),
            names=_DEFENSE_NAMES,
            rivals=_POWERED,
        ),
        Field("icm", "Interceptors fired", 0, bounds=(0, 30)),
        Field("evading_mr", "MR of an evading target", 0, bounds=(0, 6)),
        Field("from_mask", "Firing out of a masking screen", False),
        Field("bad_control", "Combat control damaged", False),
    ),
    work_out,
)
