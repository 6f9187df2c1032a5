"""What becomes of those who were put out of action."""

from functools import cache

from msgspec import Struct, field

from game.documents import read_own
from game.engine.dice import D6, TWO_D6, Roll, at_most, risking
from game.engine.records import Record
from game.resources import ASSETS
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.pit import wins_in_the_pit
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.serious-injury"
_PIT_PRIZE, _PIT_EXPERIENCE, _WORST_OF_PIT = 50, 2, 35


class Injury(Record, frozen=True):
    to: int
    text: str
    effect: str = ""
    then: "tuple[Injury, ...]" = ()


class Campaign(Record, frozen=True):
    hero_advances: tuple[int, ...]
    henchman_advances: tuple[int, ...]
    underdog_gaps: tuple[int, ...]
    injuries: tuple[Injury, ...]


@cache
def campaign() -> Campaign:
    return read_own(ASSETS / "mordheim" / "campaign.toml", Campaign)


class Lot(Struct):
    """All that the injury rolls did to one warrior."""

    results: list[str] = field(default_factory=list)
    dead: bool = False
    experience: int = 0


def roll_injuries(battle: Battle, warrior: Warrior) -> Lot:
    lot = Lot()
    if warrior.hero:
        _suffer(battle, warrior, _d66(battle, warrior), lot)
    else:
        text = f"{warrior.name} dies of his wounds", f"{warrior.name} recovers"
        dies = risking("dies", at_most(2, "A henchman dies"))
        lot.dead = bool(battle.roll("mordheim.henchman-death", D6, dies, text, piece=warrior.id))
        lot.results.append("dead" if lot.dead else "a full recovery")
    return lot


def _row(table: tuple[Injury, ...], number: int) -> Injury:
    return next(row for row in table if number <= row.to)


def _d66(
    battle: Battle, warrior: Warrior, barred: tuple[str, ...] = (), highest: int = 66
) -> Injury:
    """Roll on the Heroes' table, again and again until the result is allowed."""
    while True:
        tens, units = faces = battle.throw(RULE, TWO_D6)
        number = 10 * tens + units
        row = _row(campaign().injuries, number)
        allowed = row.effect not in barred and number <= highest
        text = f"{warrior.name}: {row.text}" if allowed else f"{warrior.name} rolls again"
        battle.tell(RULE, text, Roll(TWO_D6, faces), detail=f"D66: {number}", piece=warrior.id)
        if allowed:
            return row


def _suffer(battle: Battle, warrior: Warrior, row: Injury, lot: Lot) -> None:
    further = f": {_follow_up(battle, warrior, row)}" if row.then else ""
    lot.results.append(row.text + further)
    match row.effect:
        case "dead":
            lot.dead = True
        case "experience":
            lot.experience += 1
        case "multiple":
            more = f"Further injuries to {warrior.name}"
            count = battle.roll(RULE, D6, None, lambda it: f"{more}: {it.total}", piece=warrior.id)
            for _ in range(count.total):
                if not lot.dead:
                    again = _d66(battle, warrior, ("dead", "captured", "multiple"))
                    _suffer(battle, warrior, again, lot)
        case "pit" if wins_in_the_pit(battle, warrior):
            lot.results.append(f"wins his bout, {_PIT_PRIZE} GC and {_PIT_EXPERIENCE} experience")
            lot.experience += _PIT_EXPERIENCE
            text = f"{warrior.name} wins {_PIT_PRIZE} GC in the pit"
            battle.tell("mordheim.pit-fight", text, piece=warrior.id, amount=_PIT_PRIZE)
        case "pit":
            lot.results.append("loses his bout, his weapons and his armour")
            _suffer(battle, warrior, _d66(battle, warrior, highest=_WORST_OF_PIT), lot)


def _follow_up(battle: Battle, warrior: Warrior, row: Injury) -> str:
    def result(roll: Roll) -> str:
        return _row(row.then, roll.total).text.format_map(_those_to_blame(battle, warrior))

    return result(
        battle.roll(RULE, D6, None, lambda it: f"{warrior.name}: {result(it)}", piece=warrior.id)
    )


def _those_to_blame(battle: Battle, warrior: Warrior) -> dict[str, str]:
    """A henchman's deed is laid at his leader's door; nobody's, at the first enemy warband's."""
    culprit = battle[warrior.felled_by] if warrior.felled_by else None
    seat = next(it for it in battle.seats if it != warrior.seat)
    if culprit is not None and culprit.seat is not None:
        seat = culprit.seat
    side = battle.side_name(seat)
    leaders = (it.name for it in battle.warband(seat) if it.has("leader"))
    leader = next(leaders, f"the leader of {side}")
    blamed = culprit.name if culprit is not None and culprit.hero else leader
    return {"culprit": blamed, "leader": leader, "warband": side}
