"""The figures and the rows of a warrior's card."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple, replace

from game.rules.mordheim import gear
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hands import grip_of
from game.rules.mordheim.shooting import why_unloaded
from game.rules.mordheim.warriors import Warrior
from game.ui.kit import theme
from game.ui.panels.card import CardRow

_STATS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
_MOST_ROWS = 7


def stats_of(warrior: Warrior) -> list[tuple[str, str]]:
    profile = replace(warrior.profile, movement=gear.movement(warrior))
    return list(zip(_STATS, map(str, astuple(profile)), strict=True))


def rows_of(battle: Battle, warrior: Warrior, states: Sequence[CardRow]) -> list[CardRow]:
    """What the battle has changed comes first. In a long list the traits share a row, and the last
    of the gear makes way for it."""
    rows = [_health(warrior)] if warrior.fate or warrior.wounds_lost else []
    if not warrior.fate:
        rows += states
        if warrior.grip or warrior.touching:
            names = " and ".join(it.name for it in grip_of(battle, warrior))
            rows.append(CardRow("fist", "In hand", names.capitalize()))
    rows += (_gear(battle, warrior, gear.item(it)) for it in dict.fromkeys(warrior.gear))
    traits = list(_traits(warrior))
    if traits and len(rows) + len(traits) > _MOST_ROWS:
        names = ", ".join(it.label for it in traits).capitalize()
        rows, traits = rows[: _MOST_ROWS - 1], [CardRow("sparkle", names)]
    rows += traits
    if len(rows) < 4 and not (warrior.fate or warrior.wounds_lost):
        rows.append(_health(warrior))
    return rows[:_MOST_ROWS]


def _gear(battle: Battle, warrior: Warrior, item: gear.Item) -> CardRow:
    turn = battle.state.turn
    if "sidearm" in item.rules and warrior.has("pistol-spent"):
        state = "Fired in this fight"
    elif why_unloaded(warrior, item, turn + 2):
        state = "Fired, for good"
    elif unloaded := [it for it in (turn, turn + 1) if why_unloaded(warrior, item, it)]:
        state = f"Empty until turn {unloaded[0] + 1}"
    else:
        return CardRow(item.art, item.label, item.note)
    return CardRow(item.art, item.label, state, theme.BAD)


def _traits(warrior: Warrior) -> Iterator[CardRow]:
    """A commanding leader has one row, with the longer range."""
    commands = warrior.has("leader") and warrior.has("commanding")
    for trait in warrior.traits:
        label = trait.replace("-", " ").capitalize()
        if trait == "frenzied" and not warrior.frenzied:
            yield CardRow("sparkle", "No longer frenzied", colour=theme.FAINT)
        elif trait not in ("bystander", "never-charges", "commanding" * commands):
            described = "commanding" if commands and trait == "leader" else trait
            yield CardRow("sparkle", label, gear.describe_trait(described))


def _health(warrior: Warrior) -> CardRow:
    if warrior.fate:
        icon = "skull" if warrior.fate == "out-of-action" else "run"
        label = warrior.fate.replace("-", " ").capitalize()
        return CardRow(icon, label, "Gone from the table", theme.BAD)
    wounds = f"{warrior.wounds_left} of {warrior.profile.wounds} Wounds"
    return CardRow("heart", "Hurt" if warrior.wounds_lost else "Unhurt", wounds)
