"""One warrior's attacks in a first round of Mordheim's close combat."""

from game.engine.dice import Target
from game.engine.wording import with_article
from game.odds.calculators import Answer, Calculator, Field
from game.rules.mordheim.attacks import NEVER
from game.rules.mordheim.gear import item, plain_items
from game.rules.mordheim.odds import bare_odds


def work_out(
    ws: int,
    strength: int,
    attacks: int,
    weapon: str,
    enemy_ws: int,
    toughness: int,
    wounds: int,
    armour: tuple[str, ...],
) -> Answer:
    odds = bare_odds(
        ws=ws,
        strength=strength,
        attacks=attacks,
        weapon=weapon,
        enemy_ws=enemy_ws,
        toughness=toughness,
        armour=armour,
        wounds=wounds,
    )
    first = odds.attacks[0]
    rolls = {"to_hit": first.to_hit, "to_wound": first.to_wound, "save": first.save}
    scores = {name: _score(target) for name, target in rolls.items()}
    working = []
    if len(odds.attacks) != attacks:
        working.append((f"Attacks with {with_article(item(weapon).name)}", str(len(odds.attacks))))
    for name, target in rolls.items():
        if target is not None:
            label = f"{name.replace('_', ' ').capitalize()}: {target.reason}"
            label += "".join(f", {it.reason} {it.value:+}" for it in target.modifiers)
            working.append((label, str(target) if scores[name] else "none"))
        if name == "to_hit" and odds.parry:
            working.append(("Parry, of one hit", "beat its die"))
    outcomes = (
        ("Unhurt", 1 - odds.wounded),
        *([("Wounded, still standing", odds.wounded - odds.injured)] if wounds > 1 else []),
        ("Knocked down", odds.knocked_down),
        ("Stunned", odds.stunned),
        ("Out of action", odds.out_of_action),
    )
    return Answer({**scores, "out_of_action": odds.out_of_action}, tuple(working), outcomes)


def _score(target: Target | None) -> int | None:
    return target.needed if target is not None and target.needed < NEVER else None


def _gear_name(typed: str) -> str:
    return item(typed).name


_WEAPONS = tuple(it.name for it in plain_items() if it.kind == "melee" or "sidearm" in it.rules)
_PROTECTION = tuple(
    it.name for it in plain_items() if it.kind not in ("melee", "missile") or "parry" in it.rules
)
_SUITS = tuple(it.name for it in plain_items() if it.kind == "armour")

CALCULATOR = Calculator(
    "Mordheim",
    "What do a warrior's attacks do in a first round of close combat?",
    (
        Field("ws", "Weapon Skill", 3, bounds=(1, 10)),
        Field("strength", "Strength", 3, bounds=(1, 10)),
        Field("attacks", "Attacks", 1, bounds=(1, 10)),
        Field("weapon", "Weapon", "sword", _WEAPONS, aliases=_gear_name),
        Field("enemy_ws", "Enemy's Weapon Skill", 3, bounds=(0, 10)),
        Field("toughness", "Enemy's Toughness", 3, bounds=(1, 10)),
        Field("wounds", "Enemy's Wounds", 1, bounds=(1, 10)),
        Field("armour", "Enemy's protection", (), _PROTECTION, aliases=_gear_name, rivals=_SUITS),
    ),
    work_out,
)
