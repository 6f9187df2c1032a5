"""Masking screens and energy screens."""

from game.engine.errors import Refusal
from game.engine.wording import with_article
from game.rules.knight_hawks.actions import RaiseScreen
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.ships import Ship
from game.rules.knight_hawks.tables import DEFENSES, INTERCEPTORS, MASK


def working_defenses(ship: Ship) -> tuple[str, ...]:
    """The columns of the to-hit table that protect a ship now."""
    return tuple(it for it in ship.profile.defenses if _protects(ship, it))


def screens_to_raise(ship: Ship) -> list[str]:
    return [
        it
        for it in ship.profile.defenses
        if (it == MASK or DEFENSES[it].powered) and ship.can_power(it) and not _protects(ship, it)
    ]


def check_screen(battle: Battle, order: RaiseScreen) -> None:
    rule = "hawks.masking-screen" if order.screen == MASK else "hawks.energy-screen"
    ship = battle.own_ship(order.ship, battle.state.seat, rule)
    if ship.id in battle.facts.tracks:
        raise Refusal(rule, f"{ship.id} has moved, and a screen goes up before the move.")
    if order.screen not in screens_to_raise(ship):
        raise Refusal(rule, f"{ship.id} has no such screen ready to raise.")


def raise_screen(battle: Battle, order: RaiseScreen) -> None:
    ship = battle.pieces[order.ship]
    text = f"{ship.id} raises {with_article(DEFENSES[order.screen].name)}"
    if order.screen == MASK:
        battle.change(ship.id, masked=True, rounds=ship.spending(MASK))
        detail = "It lasts until the ship turns or changes speed"
        battle.tell("hawks.masking-screen", text, piece=ship.id, detail=detail, cue="screen")
    else:
        battle.change(ship.id, screen=order.screen)
        battle.tell("hawks.energy-screen", text, piece=ship.id, cue="screen")


def drop_mask(battle: Battle, ship: Ship) -> None:
    """The ship is about to turn or change speed."""
    if ship.masked:
        battle.change(ship.id, masked=False)
        battle.tell("hawks.masking-screen", f"{ship.id} leaves its masking screen", piece=ship.id)


def _protects(ship: Ship, defense: str) -> bool:
    if defense == MASK:
        return ship.masked
    if DEFENSES[defense].powered:
        return ship.screen == defense and ship.can_power(defense)
    return defense != INTERCEPTORS
