"""The spoils: the winner's fee, the others' loot, and the merchant's markets."""

import re
from functools import cache

from game.documents import read_own
from game.engine.actions import Action, Choose, Decision, Option
from game.engine.dice import D6, Dice, Roll
from game.engine.records import Record, RuleId, Seat
from game.engine.steps import Ask
from game.engine.wording import counted
from game.resources import ASSETS
from game.rules.mordheim.aftermath import record
from game.rules.mordheim.battle import Battle
from game.scenarios.chests.pieces import saved

REWARD, LOOT, FURTHER, MERCHANT = "chest.reward", "chest.loot", "chest.contents", "chest.merchant"
FEE, MERCHANTS_FRIEND = 25, 5
_QUANTITY = re.compile(r"\{(\d?)D([236])\}( GC)?")


class Row(Record, frozen=True):
    """The totals up to `to`. Each {2D6} or {D3} in its text is rolled."""

    to: int
    text: str
    gold: int = 0
    then: "tuple[Row, ...]" = ()
    """A further D6 table, whose row is added to the text."""
    on_lowest: str = ""
    """What is added if the dice for its gold all show 1."""


class Tables(Record, frozen=True):
    loot: tuple[Row, ...]
    markets: dict[str, tuple[Row, ...]]


@cache
def tables() -> Tables:
    return read_own(ASSETS / "mordheim" / "spoils.toml", Tables)


def hand_out(battle: Battle) -> None:
    winner = battle.state.outcome.winner if battle.state.outcome else None
    for seat in battle.seats:
        count = saved(battle, seat)
        if seat == winner:
            reward = f"{FEE * count} GC for {counted(count, 'chest')}"
            paid = f"are paid {reward}" if count else "have no chest to be paid for"
            text = f"{battle.side_name(seat)} {paid}"
            record(battle, seat, "Gold", "Reward", reward)
            battle.tell(REWARD, text, seat=seat, amount=FEE * count)
        else:
            for number in range(1, count + 1):
                _open_a_chest(battle, seat, number)
    battle.then(*(VisitMarket(it) for it in battle.seats if saved(battle, it) >= MERCHANTS_FRIEND))


def _open_a_chest(battle: Battle, seat: Seat, number: int) -> None:
    text = f"{battle.side_name(seat)} open a chest"
    total = battle.roll(LOOT, Dice(4, 6), None, text, seat=seat).total
    found, gold = _look_up(battle, seat, tables().loot, total, FURTHER)
    record(battle, seat, "Loot", f"Chest {number} (rolled {total})", found)
    battle.tell(FURTHER, f"Inside: {found[0].lower()}{found[1:]}", seat=seat, amount=gold or None)


def _look_up(
    battle: Battle, seat: Seat, table: tuple[Row, ...], total: int, rule: RuleId
) -> tuple[str, int]:
    """A row's text with its quantities rolled, and the gold in it."""
    row = next(it for it in table if total <= it.to)
    gold, extra = row.gold, ""

    def quantity(found: re.Match[str]) -> str:
        nonlocal gold, extra
        count, sides = int(found[1] or 1), int(found[2])

        def value(roll: Roll) -> int:
            return sum(-(-face * sides // 6) for face in roll.faces)

        roll = battle.roll(
            rule,
            Dice(count, 6),
            None,
            lambda it: (
                f"How {'much gold' if found[3] else 'many'}: {value(it)}, on {found[1]}D{sides}"
            ),
            seat=seat,
        )
        if found[3]:
            gold += value(roll)
            extra = row.on_lowest if roll.total == count else ""
        return f"{value(roll)}{found[3] or ''}"

    text = _QUANTITY.sub(quantity, row.text) + extra
    if row.then:
        face = battle.roll(rule, D6, None, "A closer look", seat=seat).total
        text += _look_up(battle, seat, row.then, face, rule)[0]
    return text, gold


def _wares(market: tuple[Row, ...]) -> str:
    rows = (re.sub(r" at [^(]*?(GC|price)| \(.*\)", "", it.text) for it in market)
    return f"A D6 decides what is for sale: {'; '.join(rows)}."


class VisitMarket(Ask[Battle], frozen=True, tag="chest.visit-market"):
    seat: Seat

    def decision(self, battle: Battle) -> Decision:
        markets = tables().markets.items()
        options = tuple(Option(name, Choose(name), _wares(rows)) for name, rows in markets)
        ended = f"{battle.state.outcome.reason}. " if battle.state.outcome else ""
        prompt = f"{ended}For five chests, {battle.side_name(self.seat)} may see one market."
        return Decision(self.seat, MERCHANT, prompt, options=options)

    def answer(self, battle: Battle, action: Action) -> None:
        assert isinstance(action, Choose)
        text = f"{battle.side_name(self.seat)} visit the {action.option}"
        face = battle.roll(MERCHANT, D6, None, text, seat=self.seat).total
        offer, _ = _look_up(battle, self.seat, tables().markets[action.option], face, FURTHER)
        record(battle, self.seat, "The merchant", action.option, offer)
        battle.tell(FURTHER, f"On offer: {offer}", seat=self.seat)
