"""The odds of an attack, itemised for a tip."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.engine.dice import Target
from game.engine.wording import percent
from game.rules.mordheim.aiming import Aim
from game.rules.mordheim.attacks import NEVER, Attack, chance_to_clear
from game.rules.mordheim.fire import CATCHES
from game.rules.mordheim.odds import Odds, odds_against
from game.ui.panels.tips import Tip, TipRow, itemised


def odds_tip(title: str, odds: Odds, note: str = "", more: Iterable[TipRow] = ()) -> Tip:
    rows = []
    for test in odds.tests:
        chance = percent(test.target.chance(test.dice))
        rows += [TipRow(f"{test.label} on {test.target}", chance, True), *itemised(test.target)]
    if odds.helpless:
        rows.append(TipRow("He is stunned, so no dice are rolled", heading=True))
    attacks = Counter(() if odds.helpless else odds.attacks)
    for attack, count in attacks.items():
        if len(odds.attacks) > 1:
            label = f"{attack.weapon.capitalize()}, {count} attack{'s' * (count > 1)}"
            rows.append(TipRow(label, heading=True, gold=True))
        rows += _stages(attack, brief=attack != odds.attacks[0], first=odds.attacks[0])
    if odds.parry:
        rows.append(TipRow("One hit may be parried", heading=True, rule="mordheim.parry"))
    if odds.attacks:
        rows.append(TipRow("Out of action", percent(odds.out_of_action), True, gold=True))
    injures = odds.injured > 0 or not odds.wounded
    caption, figure = (
        ("Chance to injure", odds.injured) if injures else ("Chance to wound", odds.wounded)
    )
    return Tip(title, caption, percent(figure), [*rows, *more], note)


def shot_rows(shot: Aim, odds: Odds, *, twice: bool) -> Iterator[TipRow]:
    """What the odds of one shot's wound leave out."""
    for attack in odds.attacks:
        if attack.fire and not shot.target.has("ablaze"):
            hits = chance_to_clear(odds.tests) * (attack.to_hit.chance() if attack.to_hit else 1)
            alight = percent(hits * CATCHES.chance())
            yield TipRow(
                f"Set alight, by a hit and a {CATCHES}", alight, True, rule="mordheim.fire"
            )
        if twice and not odds.tests:
            both = odds_against(shot.target, [attack, attack]).injured
            yield TipRow("Injured by either of two shots", percent(both), True, gold=True)


def _stages(attack: Attack, *, brief: bool, first: Attack) -> Iterator[TipRow]:
    """To hit, to wound and to save. `brief` itemises only what differs from the first attack."""

    def reasons(target: Target, other: Target | None, *, theirs: bool = False) -> list[TipRow]:
        return [] if brief and target == other else list(itemised(target, theirs=theirs))

    if attack.to_hit is None:
        yield TipRow("Hits without a roll", "100%", True)
    else:
        chance = 1 - (1 - attack.to_hit.chance()) ** (2 if attack.reroll else 1)
        yield TipRow(_needs("Hit", attack.to_hit), percent(chance), True, rule="mordheim.hit")
        yield from reasons(attack.to_hit, first.to_hit)
        if attack.reroll:
            yield TipRow(attack.reroll, "re-roll")
    wounds = percent(attack.to_wound.chance())
    yield TipRow(_needs("Wound", attack.to_wound), wounds, True, rule="mordheim.wound")
    yield from reasons(attack.to_wound, first.to_wound)
    save = attack.save
    if save.base < NEVER or any(it.value > 0 for it in save.modifiers):
        label = f"The {save} save fails" if save.needed < NEVER else "No save is left"
        yield TipRow(label, percent(1 - save.chance()), True, rule="mordheim.save")
        yield from reasons(save, first.save, theirs=True)


def _needs(verb: str, target: Target) -> str:
    return (
        f"{verb} on {target}" if target.needed < NEVER else f"Cannot {verb.lower()}: needs {target}"
    )
