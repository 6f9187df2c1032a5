"""Sharing a chest: two take hold while they can run with it, and part when they cannot."""

from game.ai.goals.chests.hauls import Stock, gets_out
from game.ai.goals.mordheim.tactics import is_free
from game.ai.players import Choice
from game.board.lines import cut
from game.board.routes import walking_route
from game.engine.records import Point
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.movement import why_no_orders, why_not_move
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.carrying import Carry, HeadOut, paces, plan_carry
from game.scenarios.chests.claims import Claim, Drop, has_just_joined
from game.scenarios.chests.pieces import Chest

SHORT_OF_THE_DOOR = 1.5
"""Where a chest waits, so that it does not leave the table before it is meant to."""


def part(stock: Stock) -> Choice | None:
    """A second carrier who adds no speed is better off with his hands free."""
    for haul in stock.hauls:
        if len(haul.team) == 1 or haul.chest.moved:
            continue
        keeper, other = sorted(haul.team, key=lambda it: bool(why_not_move(stock.battle, it)))
        if why_no_orders(other):
            continue  # He lets go when he shambles off.
        if has_just_joined(stock.battle, keeper.id, haul.chest):
            continue  # Handing it over would keep the chest where it is for this turn.
        if haul.at_the_door:
            return Choice(Drop(other.id), f"{keeper.name} can take the chest on from here alone.")
        if not all(_could_run(stock, it) for it in haul.team):
            return Choice(Drop(other.id), f"They cannot run, so {other.name} frees his hands.")
    return None


def _could_run(stock: Stock, warrior: Warrior) -> bool:
    hindered = any(map(warrior.has, ("wary", "stood-up", "cannot-run")))
    return is_free(warrior) and not hindered and why_not_move(stock.battle, warrior) is None


def join(stock: Stock) -> Choice | None:
    battle = stock.battle
    for haul in stock.hauls:
        carrier, *partners = haul.team
        if partners or haul.at_the_door or not _could_run(stock, carrier):
            continue
        for friend in battle.near(carrier, BESIDE):
            claim = Claim(friend.id, haul.chest.id)
            if friend.seat == stock.seat and _could_run(stock, friend) and stock.allows(claim):
                trial = battle.imagined()
                chest = trial.change(haul.chest.id, carriers=(carrier.id, friend.id))
                if _toward(trial, chest, haul.way_out):
                    return Choice(claim, f"With {friend.name} to help, {carrier.name} can run.")
    return None


def run(stock: Stock) -> Choice | None:
    for haul in stock.hauls:
        if len(haul.team) == 1 or haul.chest.moved or any(map(why_no_orders, haul.team)):
            continue
        first, names = haul.team[0], " and ".join(it.name for it in haul.team)
        last_chance = not stock.turns_left and gets_out(stock.battle, first)
        if last_chance and (reason := stock.reason_to_leave(haul)):
            return Choice(HeadOut(first.id), f"{names} run out with their chest: {reason}.")
        if carry := _toward(stock.battle, haul.chest, haul.way_out):
            return Choice(carry, f"{names} run for an exit with their chest.")
        return Choice(Drop(haul.chest.carriers[1]), "There is no room for two to get through.")
    return None


def _toward(battle: Battle, chest: Chest, door: Point) -> Carry | None:
    first = battle[chest.carriers[0]]
    if (route := walking_route(battle.table(), first.centre, door, first.radius)) is None:
        return None
    inches = min(route.cost - SHORT_OF_THE_DOOR, paces(battle, chest)[1] + 2)
    return plan_carry(battle, chest, cut(route.path, inches)[-1])
