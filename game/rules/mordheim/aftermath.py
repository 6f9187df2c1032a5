"""After the battle: injuries first, then experience, then the scenario's spoils."""

from collections.abc import Mapping

from game.engine.records import PieceId, Seat
from game.engine.state import Outcome
from game.engine.steps import Step
from game.engine.wording import counted, upper_first
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import Line
from game.rules.mordheim.hooks import Award
from game.rules.mordheim.injuries import RULE, Lot, campaign, roll_injuries
from game.rules.mordheim.warriors import ABSENT, Warrior

_UNTAUGHT = frozenset(("no-experience", "animal", ABSENT))


def finish(battle: Battle, outcome: Outcome) -> None:
    """End the battle. Nobody's place is a secret any longer."""
    for warrior in battle.everyone():
        if warrior.secret:
            battle.change(warrior.id, known_to=None)
    battle.end(outcome, Aftermath())


def record(battle: Battle, seat: Seat, heading: str, name: str, text: str) -> None:
    """Add a row to the result sheet."""
    battle.note(report=(*battle.facts.report, Line(seat, heading, name, text)))


def rating(warband: list[Warrior]) -> int:
    return sum((20 if it.has("large") else 5) + it.experience for it in warband)


def underdog_bonus(battle: Battle, seat: Seat) -> int:
    """Only the lowest-rated warband has one, measured against the next lowest."""
    others = min(rating(battle.warband(it)) for it in battle.seats if it != seat)
    behind = others - rating(battle.warband(seat))
    return sum(behind >= it for it in campaign().underdog_gaps)


class Aftermath(Step[Battle], frozen=True, tag="mordheim.aftermath"):
    def run(self, battle: Battle) -> None:
        lots = {}
        for seat in battle.seats:
            for warrior in battle.warband(seat):
                if warrior.fate == "out-of-action":
                    lots[warrior.id] = lot = roll_injuries(battle, warrior)
                    text = "; ".join(lot.results)
                    record(battle, seat, "Injuries", warrior.name, upper_first(text))
        for seat in battle.seats:
            bonus = underdog_bonus(battle, seat)
            for unit in _units(battle.warband(seat)):
                _gain_experience(battle, seat, unit, lots, bonus)
        battle.rewards()


def _units(warband: list[Warrior]) -> list[list[Warrior]]:
    """Each Hero alone, and each group of henchmen together."""
    units: dict[str, list[Warrior]] = {}
    for warrior in warband:
        if not warrior.has_any(_UNTAUGHT):
            units.setdefault(warrior.group or warrior.id, []).append(warrior)
    return list(units.values())


def _usual_awards(
    battle: Battle, seat: Seat, warrior: Warrior, lot: Lot, bonus: int
) -> list[Award]:
    rule, outcome = battle.experience_rule, battle.state.outcome
    won = outcome is not None and outcome.winner == seat
    awards = (
        Award(rule, "survives", "survives"),
        Award(rule, "leader", "winning leader", int(won and warrior.has("leader"))),
        Award(rule, "kills", "enemies out of action", warrior.kills * warrior.hero),
        Award("mordheim.underdog", "underdog", "underdog", bonus),
        Award(RULE, "injury", "injury roll", lot.experience),
    )
    return [it for it in awards if it.amount]


def _gain_experience(
    battle: Battle, seat: Seat, unit: list[Warrior], lots: Mapping[PieceId, Lot], bonus: int
) -> None:
    living = [it for it in unit if not lots.get(it.id, Lot()).dead]
    if not living:
        return
    first, names = living[0], ", ".join(it.name for it in living)
    awards = battle.awards(
        unit, _usual_awards(battle, seat, first, lots.get(first.id, Lot()), bonus)
    )
    for award in awards:
        text = f"{names}: +{award.amount} experience ({award.reason})"
        battle.tell(award.rule, text, piece=first.id, amount=award.amount)
    total = first.experience + sum(it.amount for it in awards)
    steps = campaign().hero_advances if first.hero else campaign().henchman_advances
    due = sum(first.experience < step <= total for step in steps)
    reasons = ", ".join(f"{it.reason} +{it.amount}" for it in awards)
    reasons = awards[0].reason if len(awards) == 1 else reasons
    advances = f"; {counted(due, 'advance')} due" if due else ""
    text = f"+{total - first.experience} ({reasons}), now {total}{advances}"
    record(battle, seat, "Experience", names, text)
