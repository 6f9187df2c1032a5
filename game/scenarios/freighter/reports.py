"""How the game stands and how it ended, for the top bar and the result sheet."""

from game.engine.records import Seat
from game.engine.scenario import Objective, Section
from game.engine.state import AnyView
from game.engine.wording import counted
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import FREIGHTER, PIRATES, edge_columns
from game.scenarios.freighter.victory import ESCAPED

_SPY = {True: "Took over the freighter", False: "Was caught", None: "Was called on"}
_UNUSED = "Never showed his hand"
_SOON = 3
"""A relief that is so many turns away may still catch the freighter."""


def objective(view: AnyView) -> Objective:
    freighter = view.pieces[view.facts.freighter]
    seat = view.seat if view.viewer is None else view.viewer
    edge = "west" if edge_columns(view.setup.layout, seat)[0] else "east"
    goal = (
        f"Get the freighter off the {edge} edge"
        if seat == freighter.seat
        else "Seize the freighter"
    )
    holder = view.setup.sides[freighter.seat].role
    if freighter.fate == ESCAPED:
        return Objective(goal, f"Taken off by the {holder}")
    if freighter.fate:
        return Objective(goal, f"The freighter: {freighter.fate}")
    if seat != freighter.seat and view.turn and not _can_seize(view, seat):
        return Objective("Stop the freighter", _last_hope(view, seat))
    grappled = any(view.pieces[it].seat != freighter.seat for it in view.facts.docked)
    return Objective(goal, f"Held by the {holder}{' · grappled' if grappled else ''}")


def _on_the_map(view: AnyView, seat: Seat) -> list[Ship]:
    return [it for it in view.pieces.values() if it.seat == seat and it.at is not None]


def _can_seize(view: AnyView, seat: Seat) -> bool:
    """With the ships that are on the map, or by the spy."""
    spy = seat == PIRATES and not view.facts.spy_called
    return spy or any(not it.profile.fighter for it in _on_the_map(view, seat))


def _last_hope(view: AnyView, seat: Seat) -> str:
    due, last = (int(view.setup.options[it]) for it in ("reinforcement_turn", "max_turns"))
    away = (it for it in view.pieces.values() if it.seat == seat and it.at is None and not it.fate)
    relief = due <= last and any(not it.profile.fighter for it in away)
    if not _on_the_map(view, seat):
        return "No ship until the relief comes" if relief else "No ship left to do it"
    if relief and due - view.turn <= _SOON:
        return f"No boarder until turn {due}"
    return "No boarder left; destroy it to draw"


def result_sheet(view: AnyView) -> tuple[Section, ...]:
    freighter = view.pieces[view.facts.freighter]
    taken = f"Taken off by the {view.setup.sides[freighter.seat].role}"
    prize = (
        (freighter.full_name, taken if freighter.fate == ESCAPED else _condition(freighter)),
        ("Last held by", view.setup.sides[freighter.seat].name),
        ("The spy", _SPY[view.facts.spy_succeeded] if view.facts.spy_called else _UNUSED),
        ("Length of the battle", counted(view.turn, "turn")),
    )
    warships = [it for it in view.pieces.values() if it.role != FREIGHTER]
    fleets = (
        Section(side.name, tuple(_row(it, freighter) for it in warships if it.seat == n), n)
        for n, side in enumerate(view.setup.sides)
    )
    return (Section("The freighter", prize), *fleets)


def _row(ship: Ship, freighter: Ship) -> tuple[str, str]:
    if ship.fate != ESCAPED:
        return ship.full_name, _condition(ship)
    willing = ship.seat == freighter.seat
    return ship.full_name, "Left with the freighter" if willing else "Carried off, still grappled"


def _condition(ship: Ship) -> str:
    if ship.fate:
        return ship.fate.capitalize()
    if ship.at is None:
        return "Never arrived"
    faults = len(ship.faults) + (ship.adf < ship.profile.adf) + (ship.mr < ship.profile.mr)
    if not ship.damage and not faults:
        return "Unharmed"
    hull = f"Hull {ship.hull} of {ship.profile.hp}"
    return f"{hull}, {counted(faults, 'fault')}" if faults else hull
