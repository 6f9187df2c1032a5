"""The damage table, with its fall-through to the hull, and fires."""

from typing import NamedTuple

from game.engine.dice import D10, D100, Dice, Roll
from game.engine.records import PieceId, RuleId
from game.engine.steps import Step
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.ships import (
    COMBAT_CONTROL,
    DAMAGE_CONTROL,
    FIRE,
    NAVIGATION,
    SHORT_CIRCUIT,
    Ship,
    halved,
    system_name,
)
from game.rules.knight_hawks.tables import BANDS, Band, band_for, code_of

FIRE_MODIFIER = 20

_CONDITIONS = {
    COMBAT_CONTROL: ("hawks.combat-control", "'s combat control is hit", "−10 to all its attacks"),
    NAVIGATION: ("hawks.navigation", "'s navigation is hit", "It veers at random until repaired"),
    FIRE: ("hawks.fire", " catches fire", "It takes damage every turn until the fire is out"),
    DAMAGE_CONTROL: (
        "hawks.damage-control",
        "'s damage control is hit",
        "Its repair points are halved",
    ),
    SHORT_CIRCUIT: (
        "hawks.short-circuit",
        " suffers a short circuit",
        "No screens or interceptors",
    ),
}
_SHORTED = ("PS", "ES", "SS", "MS", "ICM")


class Blow(NamedTuple):
    """What is rolled if a hit comes to the hull."""

    dice: Dice
    bonus: int = 0
    halved: bool = False

    def hull_lost(self, rolled: int, doubled: bool) -> int:
        total = rolled + self.bonus
        return (halved(total) if self.halved else total) * (2 if doubled else 1)


class Harm(NamedTuple):
    """What a result does to one ship's systems, and how it is told."""

    changes: dict[str, object]
    rule: RuleId
    text: str
    detail: str


class FireDamage(Step[Battle], frozen=True, tag="hawks.fire-damage"):
    """A burning ship rolls on the damage table, once a game turn."""

    ship: PieceId

    def run(self, battle: Battle) -> None:
        battle.change(self.ship, burned_on=battle.state.turn)
        battle.tell("hawks.fire", f"Fire spreads through {self.ship}", piece=self.ship, cue="fire")
        inflict(battle, self.ship, FIRE_MODIFIER, Blow(D10))


def fires(battle: Battle) -> list[FireDamage]:
    """The fires that do their damage as the moving side's combat phase opens."""
    return [
        FireDamage(it.id)
        for it in battle.fleet(1 - battle.state.seat)
        if FIRE in it.faults and it.burned_on != battle.state.turn
    ]


def inflict(battle: Battle, victim: PieceId, modifier: int, blow: Blow) -> None:
    """Roll on the damage table for one hit, and apply the result."""
    ship = battle.pieces[victim]
    roll = Roll(D100, battle.throw("hawks.damage", D100))
    total = roll.total + modifier
    band = band_for(total)
    harm = system_harm(ship, band)
    working = f"{roll.total} {'+' if modifier > 0 else '−'} {abs(modifier)} = " if modifier else ""
    detail = f"Rolled {working}{total}".replace("-", "−")
    if harm is None and band not in BANDS[:2]:
        detail += "; nothing there to lose, so the hull takes it"
    where = "a system" if harm else "a weak point" if band.result == "double-hull" else "the hull"
    text = f"The damage finds {where} of {victim}"
    battle.tell("hawks.damage", text, roll, piece=victim, detail=detail)
    if harm is None:
        _hole(battle, ship, blow, band.result == "double-hull")
    else:
        battle.change(victim, **harm.changes)
        cue = "fire" if harm.rule == "hawks.fire" else "wound"
        battle.tell(harm.rule, harm.text, piece=victim, target=victim, detail=harm.detail, cue=cue)


def _cloud_stays(ship: Ship, fault: str) -> str:
    stays = ship.masked and fault in ("MS", SHORT_CIRCUIT)
    return "; the cloud that is already up stays" if stays else ""


def system_harm(ship: Ship, band: Band) -> Harm | None:
    """What a band of the table does to this ship; None if it is, or falls to, a hull hit."""
    match band.result:
        case "drive" | "half-drive" | "whole-drive" if ship.adf:
            loss = {"drive": 1, "half-drive": halved(ship.profile.adf)}.get(band.result, ship.adf)
            adf = max(0, ship.adf - loss)
            text = f"{ship.id}'s drive is hit"
            return Harm({"adf": adf}, "hawks.drive-hit", text, f"Thrust (ADF) falls to {adf}")
        case "steering" | "whole-steering" if ship.mr:
            mr = ship.mr - 1 if band.result == "steering" else 0
            text = f"{ship.id}'s steering is hit"
            return Harm({"mr": mr}, "hawks.drive-hit", text, f"Turns (MR) fall to {mr}")
        case "weapon" | "defense" if system := _first_working(ship, band.systems):
            text = f"{ship.id} loses its {system_name(system)}"
            detail = "Knocked out until repaired" + _cloud_stays(ship, system)
            return Harm({"faults": (*ship.faults, system)}, "hawks.system-hit", text, detail)
        case "short-circuit" if not _first_working(ship, _SHORTED):
            return None
        case "disaster":
            return _disaster(ship)
        case condition if condition in _CONDITIONS and condition not in ship.faults:
            rule, text, detail = _CONDITIONS[condition]
            detail += _cloud_stays(ship, condition)
            return Harm({"faults": (*ship.faults, condition)}, rule, ship.id + text, detail)
    return None


def _first_working(ship: Ship, codes: tuple[str, ...]) -> str:
    working = [it for it in ship.profile.weapons + ship.profile.defenses if it not in ship.faults]
    return next((it for code in codes for it in working if code_of(it) == code), "")


def _disaster(ship: Ship) -> Harm | None:
    new = tuple(it for it in (DAMAGE_CONTROL, COMBAT_CONTROL, FIRE) if it not in ship.faults)
    if not (new or ship.adf or ship.mr):
        return None
    return Harm(
        {"adf": 0, "mr": 0, "faults": ship.faults + new},
        "hawks.fire",
        f"A disastrous fire guts {ship.id}",
        "No drive or steering; combat control and damage control hit",
    )


def _hole(battle: Battle, ship: Ship, blow: Blow, doubled: bool) -> None:
    roll = Roll(blow.dice, battle.throw("hawks.hull", blow.dice))
    lost = blow.hull_lost(roll.total, doubled)
    hull = max(0, ship.hull - lost)
    battle.change(ship.id, hull=hull)
    sums = f"Rolled {roll.total} + {blow.bonus}" if blow.bonus else f"Rolled {roll.total}"
    if blow.halved:
        sums += ", halved"
    if doubled:
        sums += ", doubled"
    battle.tell(
        "hawks.hull",
        f"{ship.id} loses {lost} hull",
        roll,
        piece=ship.id,
        target=ship.id,
        detail=f"{sums} · {hull} of {ship.profile.hp} left",
        cue="wound",
    )
    if hull == 0:
        battle.remove(ship.id, "destroyed", "hawks.hull", f"{ship.id} is destroyed", "blast")
