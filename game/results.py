"""A finished game in words: its headline, each side's luck, and the sheet as plain text."""

from collections.abc import Iterable
from math import sqrt

from msgspec.structs import replace

from game.engine.dice import Roll
from game.engine.history import History
from game.engine.scenario import AnyScenario, Section
from game.engine.state import AnyView


def headline(view: AnyView) -> str:
    winner = view.outcome.winner if view.outcome else None
    return "A draw" if winner is None else f"Victory for {view.setup.sides[winner].name}"


def sheet(history: History) -> tuple[Section, ...]:
    """The scenario's sections, each headed by its side's name, and then the dice."""
    engine, sides = history.engine, history.state.setup.sides
    sections = engine.scenario.result_sheet(engine.view(history.state, None, all_seeing=True))
    named = (
        replace(it, title=f"{sides[it.seat].name} · {it.title}")
        if it.seat is not None and sides[it.seat].name not in it.title
        else it
        for it in sections
    )
    return (*named, _luck(history))


def _hoped_for(roll: Roll | None) -> tuple[bool, float] | None:
    """Whether the roller got what he wanted, and how likely that was. A roll with no number to
    make, such as a splash that reaches friend and foe, is not counted. Where he could choose
    to re-roll, only the first throw is luck."""
    if roll is not None and roll.first:
        return roll.first
    if roll is None or roll.target is None or roll.chance is None:
        return None
    if roll.target.mishap:
        return not roll.happened, 1 - roll.chance
    return roll.happened, roll.chance


def _luck(history: History) -> Section:
    """For each side, how many of its rolls went its way, beside how many should have."""
    rows = []
    for seat, side in enumerate(history.state.setup.sides):
        own = (event.roll for event in history.events() if event.seat == seat)
        rolls = [*filter(None, map(_hoped_for, own))]
        made, expected = sum(it for it, _ in rolls), sum(chance for _, chance in rolls)
        spread = sqrt(sum(chance * (1 - chance) for _, chance in rolls))
        verdict = (
            "as expected"
            if abs(made - expected) <= spread
            else "above the odds"
            if made > expected
            else "below the odds"
        )
        note = (
            f"{made} of {len(rolls)} rolls went well, against {expected:.1f} on average: {verdict}"
        )
        rows.append((side.name, note if rolls else "No rolls"))
    return Section("The dice", tuple(rows))


def as_text(scenario: AnyScenario, view: AnyView, sections: Iterable[Section]) -> str:
    reason = view.outcome.reason if view.outcome else ""
    lines = [f"{scenario.title} ({scenario.game}), turn {view.turn}", headline(view), reason]
    for section in sections:
        width = max((len(name) for name, _ in section.rows), default=0)
        lines += ["", section.title, *(f"  {name:{width}}  {note}" for name, note in section.rows)]
    return "\n".join(lines) + "\n"
